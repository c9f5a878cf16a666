import { cardFace, cellMark, foundationMark, redealMark, withheldMark } from "../art/face.js";
import { h, setText, update } from "../lib/dom.js";
import { SUITS, WITHHELD } from "../rules/cards.js";
import { isCell, isFoundation, kindOf, readMove } from "../rules/piles.js";
import { locate, undealt, withholdsFoundations } from "../rules/position.js";
import { motionAllowed } from "../ui/settings.js";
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
    view.element.append(h("ul", { class: "unseen", "aria-label": "Cards" }, [...piles.values()]));
    view.onDrawn = () => {
      if (!view.position.base) return;
      for (const [pile, item] of piles) setText(item, describePile(view.position, pile));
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
    this.layout = layOut(position, this.#size.width, this.#size.height, this.options);
    this.surface.style.setProperty("--card", `${this.layout.cardWidth}px`);
    this.surface.style.height = `${this.layout.height}px`;
    this.element.classList.toggle("scrolls", this.layout.height > this.#size.height);
    this.#drawSlots();
    const firstRank = Math.min(...SUITS.map((pile) => this.#countDrawn(pile)));
    let beneath = 0;
    for (const [card, spot] of this.layout.spots) {
      const sprite = this.#sprite(card);
      const arrived = sprite.pile !== spot.pile;
      // A moved card is raised above all others for good, so no timer is needed to lower it.
      if (arrived || (spot.index > 0 && sprite.z <= beneath)) sprite.z = ++this.#topZ;
      beneath = sprite.z;
      sprite.pile = spot.pile;
      const wait = cascade && arrived ? (spot.index - firstRank) * CASCADE_STEP_MS : 0;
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
    const target = move ? readMove(move) : null;
    const grip = target && locate(this.position, target.code);
    const cards = grip ? this.position.piles[grip.pile].slice(grip.index) : [];
    this.mark(look, cards, move === "S" ? "stock" : undefined);
    this.mark(`${look}-place`, [], target?.pile);
  }

  /** @param {Card[]} cards */
  shake(cards) {
    if (!motionAllowed()) return;
    const translate = [0, -5, 5, -3, 0].map((percent) => `${percent}%`);
    for (const card of cards) this.nodeOf(card).animate({ translate }, 220);
  }

  #furnish() {
    for (const pile of Object.keys(this.layout.slots)) {
      const sign = pile === "stock" ? redealMark() : isCell(pile) && cellMark();
      this.#slots.set(pile, h("div", { class: "slot", "data-slot": pile }, sign));
      if (kindOf(pile).counted) this.#captions.set(pile, h("span", "count"));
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
    const { piles, base } = this.position;
    const mark = withholdsFoundations(this.position) ? WITHHELD : base;
    for (const [pile, slot] of this.#slots) {
      fitTo(slot, this.layout.slots[pile]);
      if (isFoundation(pile) && slot.dataset.base !== mark) {
        slot.dataset.base = mark;
        update(slot, mark === WITHHELD ? withheldMark() : foundationMark(pile, base));
      }
    }
    for (const [pile, caption] of this.#captions) {
      const { x, y, width, height } = this.layout.slots[pile];
      caption.style.transform = `translate(${x + width / 2}px, ${y + height}px) translate(-50%, -40%)`;
      caption.hidden = !base || !piles[pile].length;
      const name = width < NAMES_FIT_FROM_PX ? "" : `${kindOf(pile).title} `;
      setText(caption, name + piles[pile].length);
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
    const face = code ? `${code} ${this.layout.compact}` : "";
    if (face !== sprite.face) {
      node.replaceChildren(...(code ? [cardFace(code, this.layout.compact)] : []));
      if (code) node.dataset.card = code;
      else delete node.dataset.card;
      sprite.face = face;
    }
    if (spot.faceUp && !sprite.faceUp && motionAllowed()) {
      const transform = ["translateX(35%) scaleX(0.3)", "translateX(0) scaleX(1)"];
      node.animate({ transform }, { duration: 120, easing: "ease-out", composite: "add" });
    }
    sprite.faceUp = spot.faceUp;
    node.dataset.pile = spot.pile;
    node.dataset.showing = spot.showing;
    node.classList.toggle("down", !spot.faceUp);
    node.classList.toggle("buried", spot.buried);
    if (this.#carried.has(card)) return;
    node.style.transitionDelay = waitMs ? `${waitMs}ms` : "";
    node.style.zIndex = String(sprite.z);
    node.style.transform = transformTo(spot);
  }
}
