import { bestMove, gripsOn, moveTo, whyNoMove, widenGrip } from "../rules/choices.js";
import { whyIllegal, whyStuck } from "../rules/moves.js";
import { isFoundation, kindOf, readMove } from "../rules/piles.js";
import { locate } from "../rules/position.js";
import { announce } from "../ui/notices.js";
import { playSound } from "./sound.js";
import { describeMove } from "./speech.js";

/**
 * A game that can be played: a seat in a race, or a lesson.
 * @typedef {object} Playable
 * @property {Position} position
 * @property {(move: string) => string | null} play returns why not, if it refuses
 *
 * @typedef {object} Pickup
 * @property {Grip} grip
 * @property {boolean} movable
 * @property {Map<string, string>} destinations each pile that takes the cards, and where they land
 */

/** Turns gestures into moves. The pointer and the keyboard ask it, and know no rules themselves. */
export class Controller {
  /** False before the deal and after the player's game has ended. */
  active = false;
  /** The move on show as a hint, which a tap on its cards plays. @type {string | null} */
  suggested = null;
  /** @type {(move: string) => void} */
  onPlayed = () => {};
  #game;
  #view;
  #say;

  /**
   * @param {Playable} game
   * @param {import("./board-view.js").BoardView} view
   * @param {(text: string) => void} say
   */
  constructor(game, view, say) {
    this.#game = game;
    this.#view = view;
    this.#say = say;
  }

  /** @param {string} move @returns {boolean} whether it was played */
  play(move) {
    if (!this.active) return false;
    const before = this.#game.position;
    this.#say("");
    const reason = this.#game.play(move);
    if (reason) return this.#refuse(reason, locate(before, move.slice(0, 2)));
    playSound(move.endsWith("-F") ? "home" : move.includes("-") ? "place" : "turn");
    announce(describeMove(move));
    this.onPlayed(move);
    return true;
  }

  /** What a touch on a card takes hold of. @param {Grip} touched @returns {Pickup} */
  pickUp(touched) {
    const { position } = this.#game;
    const grip = widenGrip(position, touched);
    const destinations = new Map();
    for (const pile of position.rules.piles.filter((each) => kindOf(each).takesCards)) {
      const move = moveTo(position, grip, pile);
      if (!whyIllegal(position, move)) destinations.set(pile, readMove(move)?.pile);
    }
    return { grip, movable: !whyStuck(position, grip), destinations };
  }

  /** Everything that can be picked up from a pile, largest first. @param {string} pile */
  gripsOn(pile) {
    return gripsOn(this.#game.position, pile);
  }

  /** @param {Grip} grip @param {string} pile */
  drop(grip, pile) {
    return this.play(moveTo(this.#game.position, grip, pile));
  }

  /** Plays the hint if it is for these cards, and otherwise their best move. @param {Grip} grip */
  tap(grip) {
    const { position } = this.#game;
    const move = this.#suggestionFor(grip) ?? bestMove(position, grip);
    return move ? this.play(move) : this.#refuse(whyNoMove(position, grip), grip);
  }

  /** The same for a pile, when the player has not said how many of its cards. @param {string} pile */
  tapPile(pile) {
    const grips = this.gripsOn(pile);
    const top = { pile, index: this.#game.position.piles[pile].length - 1 };
    if (top.index < 0) return false;
    const goesHome = [...this.pickUp(top).destinations.keys()].some(isFoundation);
    if (goesHome || this.#suggestionFor(top)) return this.tap(top);
    const builds = grips.find((grip) => {
      const target = readMove(bestMove(this.#game.position, grip) ?? "");
      return target && this.#game.position.piles[target.pile].length;
    });
    return this.tap(builds ?? grips.find((grip) => bestMove(this.#game.position, grip)) ?? top);
  }

  /** @param {Grip} grip */
  #suggestionFor({ pile, index }) {
    const hinted = this.suggested && locate(this.#game.position, this.suggested.slice(0, 2));
    return hinted && hinted.pile === pile && hinted.index <= index ? this.suggested : null;
  }

  /** @param {string} reason @param {Grip | null} grip */
  #refuse(reason, grip) {
    if (grip) this.#view.shake(this.#game.position.piles[grip.pile].slice(grip.index));
    playSound("refuse");
    this.#say(reason);
    return false;
  }
}
