import { moveTo, widenGrip } from "../rules/choices.js";
import { whyIllegal, whyStuck } from "../rules/moves.js";
import { isFoundation } from "../rules/position.js";
import { gripAt, pilesUnder } from "./layout.js";

const DRAG_AFTER_PX = 5;
const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_PX = 24;
const FLICK_MS = 250;
/** In card widths. A card let go this near its place was tapped, or put back. */
const BARELY_MOVED = 0.3;

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {PointerEvent} start
 * @property {Card[]} cards
 * @property {boolean} movable
 * @property {boolean} dragging
 */

/** Taps and drags, by mouse, pen or finger. One pointer holds cards at a time. */
export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** @type {PointerEvent | null} */
  #lastPlayingTap = null;
  #view;
  #hand;

  /** @param {import("./board-view.js").BoardView} view @param {import("./hand.js").Hand} hand */
  constructor(view, hand) {
    this.#view = view;
    this.#hand = hand;
    const { surface, element } = view;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#up(event));
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      surface.addEventListener(type, (event) => {
        const isOurs = type === "pointercancel" || event.target === surface;
        if (isOurs && event.pointerId === this.#press?.pointerId) this.cancel();
      });
    }
    /** @param {Event} event */
    const keepFromBrowser = (event) => this.#press && event.cancelable && event.preventDefault();
    // A flicked card would otherwise start an unseen fling, which swallows the next tap on a button.
    surface.addEventListener("touchmove", keepFromBrowser, { passive: false });
    surface.addEventListener("contextmenu", keepFromBrowser);
    element.addEventListener("scroll", () => {
      if (this.#press?.dragging) this.cancel();
    });
    addEventListener("blur", () => this.cancel());
  }

  get busy() {
    return this.#press !== null;
  }

  cancel() {
    if (!this.#press) return;
    this.#press = null;
    this.#view.mark("target", []);
    this.#view.release();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A new first finger proves that the last one has gone, even if its lift was never reported.
    if (event.isPrimary) this.cancel();
    if (this.#press || event.button !== 0 || !this.#hand.active) return;
    const { position, layout, surface } = this.#view;
    const origin = surface.getBoundingClientRect();
    const touched = gripAt(layout, event.clientX - origin.x, event.clientY - origin.y);
    if (touched?.pile === "stock" && position.game.draw) this.#hand.play("S");
    if (!touched || touched.pile === "stock" || touched.index < 0) return;
    const grip = widenGrip(position, touched);
    this.#press = {
      pointerId: event.pointerId,
      start: event,
      cards: position.piles[grip.pile].slice(grip.index),
      movable: !whyStuck(position, grip),
      dragging: false,
    };
    surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId || !press.movable) return;
    press.dragging ||= distance(event, press.start) > DRAG_AFTER_PX;
    if (!press.dragging) return;
    const { clientX, clientY } = press.start;
    this.#view.carry(press.cards, event.clientX - clientX, event.clientY - clientY);
    const drop = this.#isAway(press, event) ? this.#dropFor(press, event) : null;
    this.#view.mark("target", [], drop?.legal ? drop.pile : undefined);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const grip = this.#view.layout.spots.get(press.cards[0]);
    const away = press.movable && this.#isAway(press, event);
    const drop = away && this.#dropFor(press, event);
    const tapped = !away && (!press.dragging || event.timeStamp - press.start.timeStamp < FLICK_MS);
    this.cancel();
    if (drop) this.#hand.play(drop.move);
    else if (tapped && grip && !this.#isSecondTap(press.start) && this.#hand.tap(grip)) {
      this.#lastPlayingTap = event;
    }
  }

  /** The second half of a double tap would land on whatever the first half uncovered.
   * @param {PointerEvent} down */
  #isSecondTap(down) {
    const last = this.#lastPlayingTap;
    if (!last) return false;
    const near = Math.min(DOUBLE_TAP_PX, this.#view.layout.cardWidth / 3);
    return down.timeStamp - last.timeStamp < DOUBLE_TAP_MS && distance(down, last) < near;
  }

  /** @param {Press} press @param {PointerEvent} event */
  #isAway(press, event) {
    return distance(event, press.start) > this.#view.layout.cardWidth * BARELY_MOVED;
  }

  /** The legal pile that the cards overlap most, or else the pile whose refusal to explain.
   * @param {Press} press @param {PointerEvent} event */
  #dropFor({ cards, start }, event) {
    const { position, layout } = this.#view;
    const first = layout.spots.get(cards[0]);
    const last = layout.spots.get(cards[cards.length - 1]);
    if (!first || !last) return null;
    const covered = pilesUnder(layout, {
      x: first.x + event.clientX - start.clientX,
      y: first.y + event.clientY - start.clientY,
      width: layout.cardWidth,
      height: last.y - first.y + layout.cardHeight,
    });
    const drops = covered
      .filter((pile) => pile !== first.pile)
      .map((pile) => {
        const move = moveTo(position, first, pile);
        // Any foundation will do: the card finds its own.
        return {
          move,
          pile: isFoundation(pile) ? move[1] : pile,
          legal: !whyIllegal(position, move),
        };
      });
    return drops.find((drop) => drop.legal) ?? (covered[0] === first.pile ? null : drops[0]);
  }
}

/** @param {PointerEvent} a @param {PointerEvent} b */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
