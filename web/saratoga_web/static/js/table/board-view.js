import { cardFace, foundationMark, placeMark, withheldMark } from "../art/face.js";
import { h, setText, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { SUITS } from "../rules/cards.js";
import { isFoundation } from "../rules/piles.js";
import { undealt, withholdsFoundations } from "../rules/position.js";
import { motionAllowed, settings } from "../ui/settings.js";
import { layOut } from "./layout.js";
import { describePile } from "./speech.js";

const CASCADE_STEP_MS = 70;
const NAMES_FIT_FROM_PX = 50;

/** @typedef {{node: HTMLElement, pile: string, z: number, face: string, faceUp: boolean}} Sprite */

/** @param {HTMLElement} element @param {Rect} rect */
export function fitTo(element, { x, y, width, height }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
  element.style.width = `${width}px`;
  element.style.height = `${height}px`;
}

/** @param {{x: number, y: number, scale: number}} place */
export const transformTo = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Draws positions. Each card has one node for life, and CSS glides it from place to place. */
export class BoardView {
  surface = h("div", { class: "board", translate: "no" });
  element = h("div", "board-frame", this.surface);
  /** Called after each drawing, for whatever sits on top of the cards. */
  onDrawn = () => {};
  /** @type {Map<Card, Sprite>} */
  #sprites = new Map();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  /** @type {Map<string, HTMLElement>} */
  #captions = new Map();
  /** @type {Set<Card>} */
  #carried = new Set();
  #size = { width: 700, height: 500 };
  #topZ = 0;
  #observer = new ResizeObserver(() => this.#resize());

  /** @param {Position} position @param {import("./layout.js").Options} [options] */
  constructor(position, options = {}) {
    this.options = options;
    this.position = position;
    this.layout = layOut(position, this.#size.width, this.#size.height, options);
    this.#furnish();
    this.#observer.observe(this.element);
  }

  /** A board to look at. Its piles are not buttons, so a screen reader gets them as a list.
   * @param {Rules} rules */
  static empty(rules) {
    const view = new BoardView(undealt(rules));
    const piles = new Map(rules.piles.map((pile) => [pile, h("li")]));
    view.element.append(
      h("ul", { class: "unseen", "aria-label": t("Cards") }, [...piles.values()]),
    );
    view.onDrawn = () => {
      if (!view.position.base) return;
      for (const [pile, item] of piles) {
        item.hidden = !view.layout.extents[pile];
        if (!item.hidden) setText(item, describePile(view.position, pile));
      }
    };
    return view;
  }

  dispose() {
    this.#observer.disconnect();
    this.element.remove();
  }

  /** @param {Position} position @param {{cascade?: boolean}} [options] send cards rank by rank */
  show(position, { cascade = false } = {}) {
    this.position = position;
    const options = { ...this.options, largePrint: settings.largePrint };
    this.layout = layOut(position, this.#size.width, this.#size.height, options);
    this.surface.style.setProperty("--card", `${this.layout.cardWidth}px`);
    this.surface.style.height = `${this.layout.height}px`;
    this.element.classList.toggle("scrolls", this.layout.overflow > 0);
    this.surface.classList.toggle("other-hand", this.layout.mirrored);
    this.#drawSlots();
    const firstRank = Math.min(...SUITS.map((pile) => this.#countDrawn(pile)));
    let beneath = 0;
    for (const [card, spot] of this.layout.spots) {
      const sprite = this.#sprite(card);
      const arrived = sprite.pile !== spot.pile;
      // A moved card is raised above all others for good, so no timer is needed to lower it.
      const liesOnLast = spot.index > 0 || position.rules.covers?.[spot.pile];
      if (arrived || (liesOnLast && sprite.z <= beneath)) sprite.z = ++this.#topZ;
      if (!this.#carried.has(card)) beneath = sprite.z;
      sprite.pile = spot.pile;
      const waits = cascade && arrived && isFoundation(spot.pile);
      const wait = waits ? (spot.index - firstRank) * CASCADE_STEP_MS : 0;
      this.#drawCard(card, sprite, spot, wait);
    }
    this.onDrawn();
  }

  /** @param {Card} card */
  nodeOf(card) {
    return this.#sprite(card).node;
  }

  /** Holds cards away from their places. @param {Card[]} cards @param {number} dx @param {number} dy */
  carry(cards, dx, dy) {
    const from = this.layout.spots.get(cards[0]);
    const uncovered = from && this.position.piles[from.pile][from.index - 1];
    if (uncovered) this.nodeOf(uncovered).dataset.showing = "all";
    for (const card of cards) {
      const sprite = this.#sprite(card);
      const spot = this.layout.spots.get(card);
      if (!spot) continue;
      if (!this.#carried.has(card)) sprite.z = ++this.#topZ;
      this.#carried.add(card);
      sprite.node.classList.add("carried");
      sprite.node.style.zIndex = String(sprite.z);
      sprite.node.style.transform = transformTo({ ...spot, x: spot.x + dx, y: spot.y + dy });
    }
  }

  /** Lets carried cards glide to wherever they now belong. */
  release() {
    for (const card of this.#carried) this.nodeOf(card).classList.remove("carried");
    this.#carried.clear();
    this.show(this.position);
  }

  /** Gives a class to exactly these cards, and to the top of one pile.
   * @param {string} name @param {Card[]} cards @param {string} [pile] */
  mark(name, cards, pile) {
    const top = pile && this.position.piles[pile].at(-1);
    const wanted = new Set([...cards, ...(top ? [top] : [])].map((card) => this.nodeOf(card)));
    for (const { node } of this.#sprites.values()) node.classList.toggle(name, wanted.has(node));
    for (const [id, slot] of this.#slots) slot.classList.toggle(name, id === pile && !top);
  }

  /** Outlines a move's cards and where they go.
   * @param {string | null} move @param {"hinted" | "mistake" | "better"} [look] */
  showMove(move, look = "hinted") {
    const { rules, piles } = this.position;
    const { grips, target } = rules.stepOf(this.position, move ?? "");
    const cards = grips.flatMap(({ pile, index }) => piles[pile].slice(index));
    this.mark(look, cards, move === "S" ? (rules.turner ?? "stock") : undefined);
    this.mark(`${look}-place`, [], target);
  }

  /** @param {Card[]} cards */
  shake(cards) {
    if (!motionAllowed()) return;
    const translate = [0, -5, 5, -3, 0].map((percent) => `${percent}%`);
    for (const card of cards) this.nodeOf(card).animate({ translate }, 220);
  }

  #furnish() {
    for (const pile of Object.keys(this.layout.slots)) {
      const { vanishes, caption } = this.position.rules.kinds[pile];
      if (!vanishes) this.#slots.set(pile, h("div", { class: "slot", "data-slot": pile }));
      if (caption) this.#captions.set(pile, h("span", "count"));
    }
    for (const caption of this.#captions.values()) caption.setAttribute("aria-hidden", "true");
    this.surface.append(...this.#slots.values(), ...this.#captions.values());
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    this.#size = { width, height };
    this.surface.classList.add("resizing");
    this.show(this.position);
    this.surface.getBoundingClientRect(); // Settles the new places before gliding is back on.
    this.surface.classList.remove("resizing");
  }

  #drawSlots() {
    const { position } = this;
    const { rules, base } = position;
    const withheld = withholdsFoundations(position);
    for (const [pile, slot] of this.#slots) {
      fitTo(slot, this.layout.slots[pile]);
      const sign = rules.kinds[pile].sign?.(position);
      const mark = isFoundation(pile) ? `${base} ${withheld}` : sign;
      if (!mark || slot.dataset.sign === mark) continue;
      slot.dataset.sign = mark;
      update(slot, sign ? placeMark(sign) : withheld ? withheldMark() : foundationMark(pile, base));
    }
    for (const [pile, caption] of this.#captions) {
      const { x, y, width, height } = this.layout.extents[pile];
      // On a small board a caption is larger than its pile, and must not be cut off at an edge.
      const left = `clamp(0px, ${x + width / 2}px - 50%, ${this.#size.width}px - 100%)`;
      const top = `min(${y + height}px - 40%, ${this.layout.height}px - 100%)`;
      caption.style.transform = `translate(${left}, ${top})`;
      const words = base && rules.kinds[pile].caption?.(position, pile);
      caption.hidden = !words;
      if (words) setText(caption, (width < NAMES_FIT_FROM_PX && words[1]) || words[0]);
    }
  }

  /** @param {string} pile */
  #countDrawn(pile) {
    return [...this.#sprites.values()].filter((sprite) => sprite.pile === pile).length;
  }

  /** @param {Card} card */
  #sprite(card) {
    let sprite = this.#sprites.get(card);
    if (!sprite) {
      sprite = { node: h("div", "card down"), pile: "", z: 0, face: "", faceUp: false };
      this.#sprites.set(card, sprite);
      this.surface.append(sprite.node);
    }
    return sprite;
  }

  /** @param {Card} card @param {Sprite} sprite @param {import("./layout.js").Spot} spot
   * @param {number} waitMs */
  #drawCard(card, sprite, spot, waitMs) {
    const { node } = sprite;
    const code = spot.faceUp ? card.code : null;
    const { print } = this.layout;
    const { rules, piles } = this.position;
    const face = code ? `${code} ${print}` : "";
    // A board does not name a card that is being covered or is leaving, and it must not turn over.
    const isUnder = rules.kinds[spot.pile].fan === "flat" && card !== piles[spot.pile].at(-1);
    if (face !== sprite.face && (code || !(isUnder || spot.gone))) {
      node.replaceChildren(...(code ? [cardFace(code, print)] : []));
      sprite.face = face;
    }
    if (code && !spot.gone) node.dataset.card = code;
    else delete node.dataset.card;
    if (spot.faceUp && !sprite.faceUp && motionAllowed()) {
      const transform = ["translateX(35%) scaleX(0.3)", "translateX(0) scaleX(1)"];
      node.animate({ transform }, { duration: 120, easing: "ease-out", composite: "add" });
    }
    sprite.faceUp = spot.faceUp;
    node.dataset.pile = spot.pile;
    node.dataset.showing = spot.showing;
    node.classList.toggle("down", !sprite.face);
    node.classList.toggle("shaded", Boolean(spot.shaded));
    node.classList.toggle("gone", Boolean(spot.gone));
    node.classList.toggle("buried", spot.buried);
    if (this.#carried.has(card)) return;
    node.style.transitionDelay = waitMs ? `${waitMs}ms` : "";
    node.style.zIndex = String(sprite.z);
    node.style.transform = transformTo(spot);
  }
}
