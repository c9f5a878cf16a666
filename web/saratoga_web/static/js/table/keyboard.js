import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { RANKS, SUITS } from "../rules/cards.js";
import { isCell, isColumn } from "../rules/piles.js";
import { coveredBy } from "../rules/position.js";
import { announce } from "../ui/notices.js";
import { fitTo } from "./board-view.js";
import { keyMeant } from "./key-meant.js";
import { describePile } from "./speech.js";

/** The piles that each letter may stand for. No game has two of one letter's.
 * @type {Record<string, string[]>} */
const LETTERS = {
  q: ["cellA"],
  w: ["waste", "cellB"],
  e: ["cellC"],
  r: ["reserve", "cellD"],
  s: ["turn", "stock"],
  d: ["turn", "stock"],
  0: ["10"],
};
/** Where cards are not carried, a key names a rank. @type {Record<string, string>} */
const RANK_KEYS = {
  ...Object.fromEntries([...RANKS].map((r) => [r.toLowerCase(), r])),
  1: "A",
  0: "T",
};

/**
 * Play by keyboard or screen reader. Each pile is a button: pressing one picks up all of it that
 * can move, pressing another puts those cards there, and pressing the same one again makes their
 * best move. No card moves that was not outlined and announced. In a game whose cards are not
 * carried, pressing a pile does what a tap does.
 */
export class KeyboardInput {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #cursor = "";
  #view;
  #controller;
  #hand;

  /**
   * @param {import("./board-view.js").BoardView} view
   * @param {import("./controller.js").Controller} controller
   * @param {import("./hand.js").Hand} hand
   * @param {Record<string, () => unknown>} shortcuts by lower-case key
   * @param {AbortSignal} signal
   */
  constructor(view, controller, hand, shortcuts, signal) {
    this.#view = view;
    this.#controller = controller;
    this.#hand = hand;
    for (const pile of view.position.rules.piles) {
      const button = h("button", {
        class: "pile",
        "data-pile": pile,
        onclick: () => this.#press(pile),
        onfocus: () => this.#setCursor(pile),
      });
      this.#buttons.set(pile, button);
    }
    this.#setCursor(view.position.rules.piles.find(isColumn) ?? "stock");
    view.surface.append(...this.#buttons.values());
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const action = view.surface.isConnected && this.#actionFor(event, shortcuts);
      if (!action) return;
      event.preventDefault();
      action();
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  /** Follows the cards, after each drawing. */
  refresh() {
    const { position, layout } = this.#view;
    const hadFocus = this.#buttons.get(this.#cursor) === document.activeElement;
    for (const [pile, button] of this.#buttons) {
      button.hidden = !layout.extents[pile];
      if (button.hidden) continue;
      fitTo(button, layout.extents[pile]);
      button.setAttribute("aria-label", describePile(position, pile));
    }
    if (layout.extents[this.#cursor]) return;
    this.#setCursor(this.#nearest(this.#free().filter((pile) => !this.#controller.turns(pile))));
    if (hadFocus) this.#focus(this.#cursor);
  }

  /** @param {KeyboardEvent} event @param {Record<string, () => unknown>} shortcuts */
  #actionFor(event, shortcuts) {
    const key = keyMeant(event);
    const typing = document.activeElement?.matches("input, textarea, select");
    if (typing || document.querySelector("dialog[open]")) return null;
    // Some layouts keep it behind AltGr, which Windows reports as Ctrl and Alt.
    if (key === "?" && event.getModifierState("AltGraph")) return shortcuts[key];
    if (event.altKey) return null;
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? shortcuts.u : null;
    if (Object.hasOwn(shortcuts, key)) return shortcuts[key];
    if (!this.#controller.active) return null;
    if (!this.#controller.carries && Object.hasOwn(RANK_KEYS, key)) {
      return () => event.repeat || this.#pressRank(RANK_KEYS[key]);
    }
    const pile = (LETTERS[key] ?? [key]).find((each) => this.#buttons.has(each));
    const onPile = this.#buttons.get(this.#cursor) === document.activeElement;
    const cells = [...this.#buttons.keys()].filter(isCell);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...(this.#buttons.has(SUITS[0]) && { f: () => this.#sendTo(SUITS) }),
      escape: () => this.#hand.letGo(),
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      arrowup: () => this.#climb(-1),
      arrowdown: () => this.#climb(1),
      ...(cells.length > 0 && { c: () => this.#sendTo(cells) }),
      ...(onPile && { enter: () => this.#enter() }),
    };
    if (!pile) return actions[key];
    return () => {
      // Only a stock that comes round again may run on under a held key.
      const { position } = this.#view;
      const goesRound =
        pile === "stock" && position.rules.kinds.stock.sign?.(position) === "redeal";
      if (event.repeat && !goesRound) return;
      this.#focus(pile);
      this.#press(pile);
    };
  }

  /** @param {string} pile */
  #press(pile) {
    if (!this.#controller.active) return;
    const { takesCards } = this.#view.position.rules.kinds[pile];
    if (this.#controller.turns(pile)) this.#controller.play("S");
    else if (!this.#controller.carries) this.#controller.press(pile);
    else if (this.#hand.held?.pile === pile) this.#playBest(pile);
    else if (this.#hand.held && takesCards) this.#putOn(this.#hand.held, pile);
    else this.#hand.hold(this.#controller.gripsOn(pile)[0]);
  }

  /** Presses the only free card of a rank. Of several it goes to the next, for Enter to press.
   * @param {string} rank */
  #pressRank(rank) {
    const { piles } = this.#view.position;
    const found = this.#rows(this.#free())
      .flat()
      .filter(
        (pile) => piles[pile].at(-1)?.code?.[0] === rank && this.#controller.gripsOn(pile).length,
      );
    if (!found.length) return announce(t("No card of that rank is free."));
    this.#focus(found[(found.indexOf(this.#cursor) + 1) % found.length]);
    if (found.length === 1) this.#press(found[0]);
  }

  #enter() {
    const controller = this.#controller;
    if (this.#hand.held || !controller.carries || controller.turns(this.#cursor))
      this.#press(this.#cursor);
    else this.#playBest(this.#cursor);
  }

  /** Moves the top card in hand, or under the cursor, to the first of `piles` that takes it.
   * @param {string[]} piles */
  #sendTo(piles) {
    const top = this.#controller.gripsOn(this.#hand.held?.pile ?? this.#cursor).at(-1);
    if (!top) return this.#hand.hold(top);
    this.#hand.putBack();
    const { destinations } = this.#controller.pickUp(top);
    this.#controller.drop(top, piles.find((pile) => destinations.has(pile)) ?? piles[0]);
  }

  /** @param {string} pile */
  #playBest(pile) {
    const held = this.#hand.held;
    this.#hand.putBack();
    if (held?.exact) this.#controller.tap(held);
    else this.#controller.tapPile(pile);
  }

  /** @param {import("./hand.js").Held} held @param {string} target */
  #putOn(held, target) {
    this.#hand.putBack();
    this.#controller.drop(this.#hand.partFor(held, target), target);
  }

  /** The piles in sight that nothing covers. */
  #free() {
    const { position, layout } = this.#view;
    return Object.keys(layout.extents).filter((pile) => !coveredBy(position, pile).length);
  }

  /** @param {string[]} piles */
  #nearest(piles) {
    const { slots } = this.#view.layout;
    const { x, y } = slots[this.#cursor];
    /** @param {string} pile */
    const gap = (pile) => Math.hypot(slots[pile].x - x, slots[pile].y - y);
    return piles.sort((a, b) => gap(a) - gap(b))[0];
  }

  /** Piles as they lie on this screen, row by row. */
  #rows(shown = Object.keys(this.#view.layout.extents)) {
    const { slots } = this.#view.layout;
    const piles = shown.sort((a, b) => slots[a].x - slots[b].x);
    const heights = [...new Set(piles.map((pile) => slots[pile].y))].sort((a, b) => a - b);
    return heights.map((y) => piles.filter((pile) => slots[pile].y === y));
  }

  /** From a free pile it passes over the covered ones. @param {number} by */
  #step(by) {
    const free = this.#free();
    const piles = this.#rows(free.includes(this.#cursor) ? free : undefined).flat();
    this.#focus(piles[(piles.indexOf(this.#cursor) + by + piles.length) % piles.length]);
  }

  /** Takes more or fewer cards of a held column, and otherwise changes row. @param {number} by */
  #climb(by) {
    const held = this.#hand.held;
    if (held?.pile === this.#cursor && isColumn(held.pile)) {
      const grips = this.#controller.gripsOn(held.pile);
      const next = grips[grips.findIndex(({ index }) => index === held.index) + by];
      if (next) return this.#hand.hold({ ...next, exact: true });
    }
    const rows = this.#rows();
    const row = rows[rows.findIndex((piles) => piles.includes(this.#cursor)) + by];
    if (row) this.#focus(this.#nearest(row));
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
