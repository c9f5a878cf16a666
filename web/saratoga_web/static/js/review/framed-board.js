import { h, update } from "../lib/dom.js";
import { BoardView } from "../table/board-view.js";

/** A board on its own piece of felt, under a caption. */
export class FramedBoard {
  #caption = h("figcaption");

  /** @param {Rules} rules @param {string} look classes */
  constructor(rules, look) {
    this.view = BoardView.empty(rules);
    this.element = h("figure", `framed felt ${look}`, this.#caption, this.view.element);
  }

  get captionInWords() {
    return [...this.#caption.children].map((line) => line.textContent).join(". ");
  }

  /** @param {Position} position @param {Child[]} caption */
  show(position, ...caption) {
    update(this.#caption, caption);
    if (position !== this.view.position) this.view.show(position);
  }
}
