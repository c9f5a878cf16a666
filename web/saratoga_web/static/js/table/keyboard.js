import { h } from "../lib/dom.js";
import { cardName, SUITS } from "../rules/cards.js";
import { gripsOn, moveTo } from "../rules/choices.js";
import { whyIllegal } from "../rules/moves.js";
import { columnIds, isColumn, isFoundation } from "../rules/position.js";
import { announce } from "../ui/notices.js";
import { fitTo } from "./board-view.js";
import { describePile } from "./speech.js";

/** The key in lower case. On a layout in another script, the Latin letter in that place.
 * @param {KeyboardEvent} event */
function latinKey({ key, code }) {
  const isOtherScript = /^Key/.test(code) && /^[^\p{ASCII}]/u.test(key);
  return (isOtherScript ? code.slice(-1) : key).toLowerCase();
}

/**
 * Play by keyboard or screen reader. Each pile is a button: pressing one picks its cards up,
 * pressing another puts them there, and pressing the same one again makes their best move.
 */
export class KeyboardInput {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {{pile: string, index: number | null} | null} null leaves the amount to the target */
  #held = null;
  #cursor = "1";
  #rows;
  #view;
  #hand;

  /**
   * @param {import("./board-view.js").BoardView} view
   * @param {import("./hand.js").Hand} hand
   * @param {Record<string, () => unknown>} shortcuts by lower-case key
   */
  constructor(view, hand, shortcuts) {
    this.#view = view;
    this.#hand = hand;
    const { game } = view.position;
    this.#rows = game.draw
      ? [
          ["stock", "waste", ...SUITS],
          ["reserve", ...columnIds(game)],
        ]
      : [SUITS, columnIds(game)];
    for (const pile of this.#rows.flat()) {
      const button = h("button", {
        class: "pile",
        "data-pile": pile,
        onclick: () => this.#press(pile),
        onfocus: () => this.#setCursor(pile),
      });
      this.#buttons.set(pile, button);
    }
    this.#setCursor(this.#cursor);
    view.surface.append(...this.#buttons.values());
    view.surface.addEventListener("pointerdown", () => this.putBack());
    document.addEventListener("keydown", (event) => {
      const action = view.surface.isConnected && this.#actionFor(event, shortcuts);
      if (!action) return;
      event.preventDefault();
      action();
    });
  }

  get busy() {
    return this.#held !== null;
  }

  /** Follows the cards, after each drawing. */
  refresh() {
    for (const [pile, button] of this.#buttons) {
      fitTo(button, this.#view.layout.extents[pile]);
      button.setAttribute("aria-label", describePile(this.#view.position, pile));
    }
  }

  putBack() {
    this.#hold(null);
  }

  /** @param {KeyboardEvent} event @param {Record<string, () => unknown>} shortcuts */
  #actionFor(event, shortcuts) {
    const key = latinKey(event);
    if (event.altKey || document.querySelector("dialog[open]")) return null;
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? shortcuts.u : null;
    if (Object.hasOwn(shortcuts, key)) return shortcuts[key];
    if (!this.#hand.active) return null;
    // By position too, since some layouts keep their digits behind Shift.
    const digit = event.code.match(/^Digit(\d)$/)?.[1];
    const pile = { w: "waste", r: "reserve", s: "stock", d: "stock" }[key] ?? digit ?? key;
    const onPile = this.#buttons.get(this.#cursor) === document.activeElement;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      f: () => this.#sendHome(),
      escape: () => this.putBack(),
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      arrowup: () => this.#climb(-1),
      arrowdown: () => this.#climb(1),
      ...(onPile && { enter: () => this.#enter() }),
    };
    if (!this.#buttons.has(pile)) return actions[key];
    return () => {
      if (event.repeat && pile !== "stock") return;
      this.#focus(pile);
      this.#press(pile);
    };
  }

  /** @param {string} pile */
  #press(pile) {
    if (!this.#hand.active) return;
    if (pile === "stock") this.#hand.play("S");
    else if (this.#held?.pile === pile) this.#playBest(pile);
    else if (this.#held && (isColumn(pile) || isFoundation(pile))) this.#putOn(pile);
    else this.#hold({ pile, index: null });
  }

  #enter() {
    if (this.#held || this.#cursor === "stock") this.#press(this.#cursor);
    else this.#playBest(this.#cursor);
  }

  #sendHome() {
    if (!this.#held) this.#hold({ pile: this.#cursor, index: null });
    this.#putOn(SUITS[0]);
  }

  /** @param {string} pile */
  #playBest(pile) {
    const index = this.#held?.index ?? this.#view.position.piles[pile].length - 1;
    this.putBack();
    if (index >= 0) this.#hand.tap({ pile, index });
  }

  /** @param {string} target */
  #putOn(target) {
    if (!this.#held) return;
    const { position } = this.#view;
    const { pile, index } = this.#held;
    const grips = index === null ? gripsOn(position, pile) : [{ pile, index }];
    const moves = grips.map((grip) => moveTo(position, grip, target));
    const move = moves.find((each) => !whyIllegal(position, each)) ?? moves.at(-1);
    this.putBack();
    if (move) this.#hand.play(move);
  }

  /** @param {{pile: string, index: number | null} | null} wanted */
  #hold(wanted) {
    if (!wanted && !this.#held) return;
    const { position } = this.#view;
    const canHold = wanted && gripsOn(position, wanted.pile).length > 0;
    this.#held = canHold ? wanted : null;
    const cards = canHold ? position.piles[wanted.pile].slice(wanted.index ?? -1) : [];
    this.#view.mark("held", cards);
    if (!wanted) return;
    const rest = cards.length > 1 ? ` and ${cards.length - 1} more` : "";
    announce(canHold ? `Holding ${cardName(cards[0].code)}${rest}.` : "Nothing to pick up here.");
  }

  /** @param {number} by */
  #step(by) {
    const piles = this.#rows.flat();
    this.#focus(piles[(piles.indexOf(this.#cursor) + by + piles.length) % piles.length]);
  }

  /** Takes more or fewer cards of a held column, and otherwise changes row. @param {number} by */
  #climb(by) {
    const held = this.#held;
    if (held?.pile === this.#cursor && isColumn(held.pile)) {
      const grips = gripsOn(this.#view.position, held.pile);
      const at =
        held.index === null ? grips.length - 1 : grips.findIndex((g) => g.index === held.index);
      const next = grips[at + by] ?? (by > 0 ? grips[at] : null);
      if (next) return this.#hold(next);
    }
    const { slots } = this.#view.layout;
    /** @param {string} pile */
    const gap = (pile) => Math.abs(slots[pile].x - slots[this.#cursor].x);
    this.#focus(this.#rows[by < 0 ? 0 : 1].toSorted((a, b) => gap(a) - gap(b))[0]);
  }

  /** @param {string} pile */
  #focus(pile) {
    this.#buttons.get(pile)?.focus();
  }

  /** The table is one tab stop; arrows move within it. @param {string} cursor */
  #setCursor(cursor) {
    this.#cursor = cursor;
    for (const [pile, button] of this.#buttons) button.tabIndex = pile === cursor ? 0 : -1;
  }
}
