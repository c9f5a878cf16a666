import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { abbreviated } from "./abbreviated.js";
import { shortMove } from "./notation.js";

// A game may have ten thousand moves, and the list is drawn at every one of them.
const SHOWN_AT_ONCE = 200;

/** @typedef {import("./recording.js").Recording} Recording */

/** One player's moves, with the latest marked. Pressing one goes to the position after it. */
export class MoveList {
  element = h("div", "move-list");
  /** @type {[Recording, number] | []} */
  #drawn = [];
  #goTo;

  /** @param {(made: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Recording} recording @param {number} made */
  draw(recording, made) {
    if (this.#drawn[0] === recording && this.#drawn[1] === made) return;
    this.#drawn = [recording, made];
    const { log, undone, rules } = recording;
    const first = Math.floor(Math.max(0, made - 1) / SHOWN_AT_ONCE) * SHOWN_AT_ONCE;
    const end = first + SHOWN_AT_ONCE;
    const moves = log.slice(first, end).map(([, move], offset) => {
      const number = first + offset + 1;
      const takenBack = undone.has(number - 1);
      const attributes = {
        class: takenBack ? "undone" : null,
        "data-key": number,
        "aria-current": number === made && "step",
        // One stop for the Tab key; the arrows do the rest.
        tabindex: number === Math.max(1, made) ? 0 : -1,
        onclick: () => this.#goTo(number),
      };
      const full = `${number}. ${rules.describeMove(move)}${takenBack ? ` ${t("Later undone.")}` : ""}`;
      return h(
        "button",
        attributes,
        abbreviated([h("small", "", number), shortMove(rules, move)], full),
      );
    });
    update(
      this.element,
      first > 0 && button(t("Earlier moves"), () => this.#goTo(first), "plain"),
      moves.length ? moves : h("p", "muted", t("No moves were made.")),
      end < log.length && button(t("Later moves"), () => this.#goTo(end + 1), "plain"),
    );
    this.#revealCurrent();
  }

  /** Scrolls the list alone: `scrollIntoView` would drag a phone's page away from the boards. */
  #revealCurrent() {
    const list = this.element;
    const current = list.querySelector("[aria-current]");
    const middle =
      current instanceof HTMLElement ? current.offsetTop + current.offsetHeight / 2 : 0;
    if (middle < list.scrollTop + 16 || middle > list.scrollTop + list.clientHeight - 16) {
      list.scrollTop = middle - list.clientHeight / 2;
    }
  }
}
