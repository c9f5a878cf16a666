import { canFinish } from "../rules/moves.js";
import { isFoundation } from "../rules/piles.js";
import { settings } from "../ui/settings.js";

// Slow enough to follow, and to pass the server's check that a hand could have played it.
const PAUSE_MS = 130;

/** Sends safe cards home, if the player has asked for that. */
export class Autoplay {
  /** Null until the first move, when only a fresh deal is acted on. @type {boolean | null} */
  #armed = null;
  #wasOn = settings.autoplay;
  #timer = 0;
  #game;
  #controller;
  #isHolding;

  /**
   * @param {import("./controller.js").Playable} game
   * @param {import("./controller.js").Controller} controller
   * @param {() => boolean} isHolding whether the player has cards in hand
   */
  constructor(game, controller, isHolding) {
    this.#game = game;
    this.#controller = controller;
    this.#isHolding = isHolding;
  }

  /** A card just taken back must not fly home again. @param {string} move */
  notice(move) {
    const { previous } = this.#game.position;
    const source = previous?.rules.stepOf(previous, move).grips[0];
    this.#armed = move !== "U" && !(source && isFoundation(source.pile));
    this.consider();
  }

  /** Call it whenever the position or the settings have changed. */
  consider() {
    if (settings.autoplay && !this.#wasOn) this.#armed = true;
    this.#wasOn = settings.autoplay;
    if (!this.#timer && this.#wanted) this.#timer = setTimeout(() => this.#play(), PAUSE_MS);
  }

  get #wanted() {
    return settings.autoplay && (this.#armed ?? !this.#game.position.canUndo);
  }

  #play() {
    this.#timer = 0;
    if (!this.#wanted || !this.#controller.active) return;
    if (this.#isHolding()) return this.consider();
    const { position } = this.#game;
    const [move] = canFinish(position) ? ["FINISH"] : (position.rules.safeMoves?.(position) ?? []);
    if (move) this.#controller.play(move);
  }
}
