import { settings } from "../ui/settings.js";
import { gripAt, pilesUnder } from "./aim.js";

const DRAG_AFTER_PX = 5;
const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_PX = 24;
const FLICK_MS = 250;
/** In card widths. A card let go this near its place was tapped, or put back. */
const BARELY_MOVED = 0.3;
/** With `tapToPlace`: how soon a finger may bounce, and how far it may slide, and mean one tap. */
const TREMOR = { ms: 400, px: 30, cardWidths: 0.75 };

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {PointerEvent} start
 * @property {Card[]} cards
 * @property {import("./controller.js").Pickup} pickup
 * @property {boolean} dragging
 * @property {boolean} wasChosen whether its card already awaited a partner or a place
 */

/** Taps and drags, by mouse, pen or finger. One pointer holds cards at a time. */
export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** @type {PointerEvent | null} */
  #lastPlayingTap = null;
  /** With `tapToPlace`, the pointer whose tap is under way. @type {number | null} */
  #tapping = null;
  #view;
  #controller;
  #hand;

  /**
   * @param {import("./board-view.js").BoardView} view
   * @param {import("./controller.js").Controller} controller
   * @param {import("./hand.js").Hand} hand
   * @param {AbortSignal} signal
   */
  constructor(view, controller, hand, signal) {
    this.#hand = hand;
    this.#view = view;
    this.#controller = controller;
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
    addEventListener("blur", () => this.cancel(), { signal });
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
    const { tapToPlace } = settings;
    if (!tapToPlace) this.#hand.putBack();
    // A new first finger proves that the last one has gone, even if its lift was never reported.
    if (event.isPrimary) this.cancel();
    // Two thumbs make a pair faster than the first can lift.
    if (!this.#controller.carries && !this.#press?.dragging) this.cancel();
    if (this.#press || event.button !== 0 || !this.#controller.active) return;
    if (tapToPlace) {
      if (this.#isSecondTap(event)) return;
      this.#lastPlayingTap = event;
      this.#tapping = event.pointerId;
    }
    const { position, surface } = this.#view;
    const touched = this.#aim(event);
    if (touched && this.#controller.turns(touched.pile)) return void this.#controller.play("S");
    const usesHand = tapToPlace && position.rules.gesture !== "pair";
    if (!touched || (touched.index < 0 && !usesHand)) {
      if (!tapToPlace) this.#controller.choose(null);
      return;
    }
    const isChosen = () => (this.#hand.held?.pile ?? this.#controller.chosen) === touched.pile;
    const wasChosen = isChosen();
    if (usesHand || !this.#controller.carries) {
      // At once, so that no tap is lost to a sliding finger. Only a chosen card can be dragged.
      if (!wasChosen && usesHand) this.#hand.tap(touched);
      else if (!wasChosen) this.#controller.press(touched.pile);
      if (!isChosen()) return;
    }
    const pickup = this.#controller.pickUp(this.#hand.held ?? touched);
    this.#press = {
      pointerId: event.pointerId,
      start: event,
      cards: position.piles[touched.pile].slice(pickup.grip.index),
      pickup,
      dragging: false,
      wasChosen,
    };
    surface.setPointerCapture(event.pointerId);
  }

  /** Cards in hand go to a column from the felt below it too, unless that is needed for scrolling.
   * @param {PointerEvent} event */
  #aim({ clientX, clientY }) {
    const { position, layout, surface } = this.#view;
    const origin = surface.getBoundingClientRect();
    const [x, y] = [clientX - origin.x, clientY - origin.y];
    const touched = gripAt(position, layout, x, y);
    if (touched || !this.#hand.held || layout.overflow) return touched;
    const [pile] = pilesUnder(position, layout, { x, y, width: 1, height: 1 });
    return pile ? { pile, index: -1 } : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId || !press.pickup.movable) return;
    press.dragging ||= settings.tapToPlace
      ? this.#isAway(press, event)
      : distance(event, press.start) > DRAG_AFTER_PX;
    if (!press.dragging) return;
    const { clientX, clientY } = press.start;
    this.#view.carry(press.cards, event.clientX - clientX, event.clientY - clientY);
    const drop = this.#isAway(press, event) ? this.#dropFor(press, event) : null;
    this.#view.mark("target", [], drop ? press.pickup.destinations.get(drop) : undefined);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerId === this.#tapping) {
      this.#lastPlayingTap = event;
      this.#tapping = null;
    }
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const { grip, movable } = press.pickup;
    const away = movable && this.#isAway(press, event);
    const drop = away && this.#dropFor(press, event);
    const tapped = !away && (!press.dragging || event.timeStamp - press.start.timeStamp < FLICK_MS);
    this.cancel();
    if (drop) this.#controller.drop(grip, drop);
    else if (settings.tapToPlace || !this.#controller.carries) {
      if (press.wasChosen && !away) this.#hand.letGo();
    } else if (tapped && !this.#isSecondTap(press.start) && this.#controller.tap(grip)) {
      this.#lastPlayingTap = event;
    }
  }

  /** The second half of a double tap would land on whatever the first half uncovered.
   * @param {PointerEvent} down */
  #isSecondTap(down) {
    const last = this.#lastPlayingTap;
    if (!last) return false;
    const near = Math.min(DOUBLE_TAP_PX, this.#view.layout.cardWidth / 3);
    const { ms, px } = settings.tapToPlace ? TREMOR : { ms: DOUBLE_TAP_MS, px: near };
    return down.timeStamp - last.timeStamp < ms && distance(down, last) < px;
  }

  /** @param {Press} press @param {PointerEvent} event */
  #isAway(press, event) {
    const { cardWidth } = this.#view.layout;
    const slide = Math.max(TREMOR.px, cardWidth * TREMOR.cardWidths);
    return distance(event, press.start) > (settings.tapToPlace ? slide : cardWidth * BARELY_MOVED);
  }

  /** The legal pile that the cards overlap most, or else the pile whose refusal to explain.
   * @param {Press} press @param {PointerEvent} event */
  #dropFor({ cards, start, pickup }, event) {
    const { position, layout } = this.#view;
    const first = layout.spots.get(cards[0]);
    const last = layout.spots.get(cards[cards.length - 1]);
    if (!first || !last) return null;
    const covered = pilesUnder(position, layout, {
      x: first.x + event.clientX - start.clientX,
      y: first.y + event.clientY - start.clientY,
      width: layout.cardWidth * first.scale,
      height: last.y - first.y + layout.cardHeight * first.scale,
    });
    const legal = covered.find((pile) => pickup.destinations.has(pile));
    return legal ?? (covered[0] === first.pile ? null : covered[0]);
  }
}

/** @param {PointerEvent} a @param {PointerEvent} b */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
