import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { afterMove } from "../rules/moves.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { FramedBoard } from "./framed-board.js";
import { leadUp } from "./verdict.js";

const PACE_MS = 700;

/** The win that was left in a position, to step through or to watch. It opens at its key move. */
export class WinningLine {
  #controls = h("div", "stepper");
  #timer = 0;
  #made;
  #opensAt;
  #board;
  #moves;
  #positions;
  #rules;
  #title;

  /** @param {Position} start @param {Review} review @param {string} title */
  constructor(start, review, title) {
    this.#moves = review.win;
    this.#made = this.#opensAt = leadUp(review).length;
    this.#rules = start.rules;
    this.#title = title;
    this.#positions = [start];
    for (const move of review.win) {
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
      if (++this.#made === this.#moves.length) return this.#stopAt(this.#made);
      this.#draw();
      announce(this.#rules.describeMove(this.#moves[this.#made]));
    }, PACE_MS);
    this.#draw();
  }

  /** @param {number} made */
  #stopAt(made) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#made = Math.max(0, Math.min(made, this.#moves.length));
    this.#draw();
    announce(this.#board.captionInWords);
  }

  #draw() {
    const made = this.#made;
    const next = this.#moves[made] ?? null;
    // Translators: how many moves of a winning line have been shown.
    const step = t("The win, {made} of {total}", { made, total: this.#moves.length });
    const title = made === this.#opensAt ? this.#title : step;
    const caption = [
      h("strong", "", title),
      h("span", "", next ? this.#rules.describeMove(next) : t("Won.")),
    ];
    this.#board.show(this.#positions[made], caption);
    this.#board.view.showMove(next, "better");
    const playOrPause = () => (this.#timer ? this.#stopAt(this.#made) : this.#play());
    update(
      this.#controls,
      iconButton("back", t("Step back in the win"), () => this.#stopAt(made - 1)),
      button(this.#timer ? t("Pause") : t("Play the win"), playOrPause, "", { "data-key": "play" }),
      iconButton("forward", t("Step on in the win"), () => this.#stopAt(made + 1)),
    );
  }
}
