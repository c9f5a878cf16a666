import { safeMove } from "../rules/choices.js";
import { canFinish } from "../rules/moves.js";
import { isFoundation, locate } from "../rules/position.js";
import { settings } from "../ui/settings.js";

// Slow enough to follow, and to pass the server's check that a hand could have played it.
const PAUSE_MS = 130;

/** Sends safe cards home, if the player has asked for that. */
export class Autoplay {
  #armed = false;
  #timer = 0;
  #seat;
  #hand;
  #isHolding;

  /** @param {import("../play/seat.js").Seat} seat @param {import("./hand.js").Hand} hand
   * @param {() => boolean} isHolding whether the player has cards in hand */
  constructor(seat, hand, isHolding) {
    this.#seat = seat;
    this.#hand = hand;
    this.#isHolding = isHolding;
  }

  /** A card just taken back must not fly home again. @param {string} move */
  notice(move) {
    const { previous } = this.#seat.position;
    const source = previous && locate(previous, move.slice(0, 2));
    this.#armed = move !== "U" && !(source && isFoundation(source.pile));
    this.consider();
  }

  consider() {
    if (!this.#timer && this.#armed && settings.autoplay) {
      this.#timer = setTimeout(() => this.#play(), PAUSE_MS);
    }
  }

  #play() {
    this.#timer = 0;
    if (!this.#armed) return;
    if (this.#isHolding()) return this.consider();
    const { position } = this.#seat;
    const move = canFinish(position) ? "FINISH" : safeMove(position);
    if (move) this.#hand.play(move);
  }
}
