import { h, update } from "../lib/dom.js";
import { afterMove } from "../rules/moves.js";
import { describeMove } from "../table/speech.js";
import { button, iconButton } from "../ui/controls.js";
import { FramedBoard } from "./framed-board.js";

const PACE_MS = 700;

/** The win that was left in a position, to step through or to watch. */
export class WinningLine {
  #controls = h("div", "stepper");
  #made = 0;
  #timer = 0;
  #board;
  #moves;
  #positions;
  #title;

  /** @param {Position} start @param {string[]} moves @param {string} title */
  constructor(start, moves, title) {
    this.#moves = moves;
    this.#title = title;
    this.#positions = [start];
    for (const move of moves) {
      const before = this.#positions[this.#positions.length - 1];
      this.#positions.push(/** @type {Position} */ (afterMove(before, move)));
    }
    this.#board = new FramedBoard(start.rules, "win");
    this.element = h("div", "board-column", this.#board.element, this.#controls);
    this.#draw();
  }

  #play() {
    if (this.#made === this.#moves.length) this.#made = 0;
    this.#timer = setInterval(() => {
      if (++this.#made === this.#moves.length) this.#stopAt(this.#made);
      else this.#draw();
    }, PACE_MS);
    this.#draw();
  }

  /** @param {number} made */
  #stopAt(made) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#made = Math.max(0, Math.min(made, this.#moves.length));
    this.#draw();
  }

  #draw() {
    const made = this.#made;
    const next = this.#moves[made] ?? null;
    const title = made ? `The win, ${made} of ${this.#moves.length}` : this.#title;
    const caption = [h("strong", "", title), h("span", "", next ? describeMove(next) : "Won.")];
    this.#board.show(this.#positions[made], caption);
    this.#board.view.showMove(next, "better");
    const playOrPause = () => (this.#timer ? this.#stopAt(this.#made) : this.#play());
    update(
      this.#controls,
      iconButton("back", "Step back in the win", () => this.#stopAt(made - 1)),
      button(this.#timer ? "Pause" : "Play the win", playOrPause, "", { "data-key": "play" }),
      iconButton("forward", "Step on in the win", () => this.#stopAt(made + 1)),
    );
  }
}
