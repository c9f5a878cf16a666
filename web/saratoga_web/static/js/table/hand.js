import { bestMove, whyNoMove } from "../rules/choices.js";
import { locate } from "../rules/position.js";
import { announce } from "../ui/notices.js";
import { playSound } from "./sound.js";
import { describeMove } from "./speech.js";

/** What every way of playing comes down to: a move tried, with its sound, or its refusal. */
export class Hand {
  /** False before the deal and after the player's game has ended. */
  active = false;
  /** @type {(move: string) => void} */
  onPlayed = () => {};
  #seat;
  #view;
  #say;

  /**
   * @param {import("../play/seat.js").Seat} seat
   * @param {import("./board-view.js").BoardView} view
   * @param {(text: string) => void} say
   */
  constructor(seat, view, say) {
    this.#seat = seat;
    this.#view = view;
    this.#say = say;
  }

  /** @param {string} move @returns {boolean} whether it was played */
  play(move) {
    if (!this.active) return false;
    const before = this.#seat.position;
    const reason = this.#seat.play(move);
    if (reason) return this.#refuse(reason, locate(before, move.slice(0, 2)));
    this.#say("");
    playSound(move.endsWith("-F") ? "home" : move.includes("-") ? "place" : "turn");
    announce(describeMove(move));
    this.onPlayed(move);
    return true;
  }

  /** Makes the best move for a card. @param {Grip} grip */
  tap(grip) {
    const { position } = this.#seat;
    const move = bestMove(position, grip);
    return move ? this.play(move) : this.#refuse(whyNoMove(position, grip), grip);
  }

  /** @param {string} reason @param {Grip | null} grip */
  #refuse(reason, grip) {
    if (grip) this.#view.shake(this.#seat.position.piles[grip.pile].slice(grip.index));
    playSound("refuse");
    this.#say(reason);
    return false;
  }
}
