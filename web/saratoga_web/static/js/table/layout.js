// Where every card lies. Pointers are tested against this geometry and never against the DOM,
// so a card still in flight can neither block a tap nor steal it.
import { isColumn, kindOf } from "../rules/piles.js";
import { isFaceUp } from "../rules/position.js";

// Lengths are in card widths.
const ASPECT = 1.4;
const MARGIN = 0.12;
const UNDER_BOTTOM_ROW = 0.28;
const WASTE_STEP = 0.48;
/** How much of a covered card shows at least and at most: its back, and each kind of face. */
const BACK = { least: 0.09, most: 0.17 };
const FULL_FACE = { least: 0.27, most: 0.36, smallestPx: 54 };
const COMPACT_FACE = { least: 0.39, most: 0.75, smallestPx: 36 };
const SPREAD = 1.3;

const COMPACT_BELOW_PX = 72;
const SIDEWAYS_BELOW_PX = 460;
/** How much larger its cards must be, for a plan to be chosen over an earlier one. */
const WORTH_CHANGING = 1.1;

/**
 * @typedef {object} Options
 * @property {boolean} [mayScroll] true for a player's own table
 * @property {"left" | "right" | null} [thumb] the side for the piles that are tapped most
 *
 * @typedef {"all" | "top" | "side"} Showing the part of a card that those on it leave in sight
 * @typedef {Grip & {x: number, y: number, scale: number, faceUp: boolean, buried: boolean,
 *   showing: Showing}} Spot
 *
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} height more than was offered only if a column would otherwise be unreadable
 * @property {number} floor how far down the columns may reach
 * @property {boolean} compact
 * @property {Record<string, Rect>} slots
 * @property {Record<string, Rect>} extents each pile with all its cards
 * @property {Map<Card, Spot>} spots
 */

/** The height that the row along the bottom takes, if there is one. @param {Plan} plan */
function bottomRowHeight({ rows }) {
  const row = rows.find(({ y }) => y === "bottom");
  return row ? (row.scale ?? 1) * ASPECT + UNDER_BOTTOM_ROW : 0;
}

/** How many backs and faces a column's top card leaves covered.
 * @param {Position} position @param {string} column */
function covered({ piles, faceDown }, column) {
  const backs = faceDown[column] ?? 0;
  return { backs, faces: Math.max(0, piles[column].length - backs - 1) };
}

/**
 * Picks the plan with the largest cards. A long column first closes up, then shrinks the
 * cards, and only at their smallest readable size makes the table scroll.
 * @param {Position} position @param {number} width @param {number} height
 * @param {boolean} mayScroll
 */
function measure(position, width, height, mayScroll) {
  /** @param {Plan} plan */
  const fit = (plan) => Math.min(width / (plan.across * 1.06 + 0.06), height / plan.down);
  const plan = position.rules.plans
    .filter(({ sideways }) => !sideways || (mayScroll && height < SIDEWAYS_BELOW_PX))
    .reduce((best, other) => (fit(other) > fit(best) * WORTH_CHANGING ? other : best));
  const face = fit(plan) < COMPACT_BELOW_PX ? COMPACT_FACE : FULL_FACE;
  const ends = plan.rows.flatMap(({ piles, y }) =>
    piles.filter(isColumn).map((column) => {
      const { backs, faces } = covered(position, column);
      return Number(y) + backs * BACK.least + faces * face.least + ASPECT;
    }),
  );
  const needed = Math.max(...ends) + 2 * MARGIN + bottomRowHeight(plan);
  const squeezed = Math.max(height / needed, mayScroll ? face.smallestPx : 0);
  const cardWidth = Math.max(1, Math.floor(Math.min(fit(plan), squeezed)));
  return { plan, face, cardWidth, fullHeight: Math.max(height, Math.floor(needed * cardWidth)) };
}

/**
 * How far below its slot each card of a column lies.
 * @param {Position} position @param {string} column @param {number} room
 * @param {{least: number, most: number}} face
 * @returns {(index: number) => number}
 */
function columnDrops(position, column, room, face) {
  const { backs, faces } = covered(position, column);
  const [least, most] = [
    backs * BACK.least + faces * face.least,
    backs * BACK.most + faces * face.most,
  ];
  const share = most > room ? (room - least) / (most - least || 1) : 1;
  /** @param {{least: number, most: number}} strip */
  const step = (strip) => strip.least + share * (strip.most - strip.least);
  return (index) => Math.min(index, backs) * step(BACK) + Math.max(0, index - backs) * step(face);
}

/**
 * @param {Position} position @param {number} width @param {number} height @param {Options} [options]
 * @returns {Layout}
 */
export function layOut(position, width, height, { mayScroll = false, thumb = null } = {}) {
  const { plan, face, cardWidth, fullHeight } = measure(position, width, height, mayScroll);
  const pitch = Math.min((width - 0.06 * cardWidth) / plan.across, cardWidth * 1.2);
  const left = (width - pitch * plan.across) / 2;
  const mirrored = thumb && plan.side && thumb !== plan.side;
  const strip = { ...face, most: face.most * (plan.spread ? SPREAD : 1) };
  /** @type {Layout} */
  const layout = {
    cardWidth,
    cardHeight: Math.round(cardWidth * ASPECT),
    height: fullHeight,
    floor: Math.round(fullHeight - bottomRowHeight(plan) * cardWidth),
    compact: face === COMPACT_FACE,
    slots: {},
    extents: {},
    spots: new Map(),
  };
  for (const row of plan.rows) {
    const { piles, scale = 1 } = row;
    const fansRight = kindOf(piles[0]).fan === "last three" && !row.fansDown;
    const span = (piles.length + (fansRight ? 2 * WASTE_STEP : 0)) * scale;
    const start = mirrored ? plan.across - row.x - span : row.x;
    piles.forEach((pile, place) => {
      layout.slots[pile] = {
        x: Math.round(left + (start + place * scale) * pitch + ((pitch - cardWidth) * scale) / 2),
        y: row.y === "bottom" ? layout.floor : Math.round((MARGIN + row.y) * cardWidth),
        width: Math.round(cardWidth * scale),
        height: Math.round(cardWidth * scale * ASPECT),
      };
      layPile(layout, position, pile, row, strip);
    });
  }
  // Before the deal, a game with no stock keeps its pack on the first column.
  if (!layout.slots.stock) {
    const { x, y } = layout.slots[1];
    position.piles.stock.forEach((card, index) => {
      const still = { x, y, scale: 1, faceUp: false, buried: index > 0 };
      layout.spots.set(card, { ...still, pile: "stock", index, showing: "all" });
    });
  }
  return layout;
}

/** @param {Layout} layout @param {Position} position @param {string} pile @param {PlanRow} row
 * @param {{least: number, most: number}} strip */
function layPile(layout, position, pile, { scale = 1, fansDown }, strip) {
  const cards = position.piles[pile];
  const slot = layout.slots[pile];
  const { fan } = kindOf(pile);
  const room = (layout.floor - slot.y - slot.height) / slot.width - MARGIN;
  const drop = columnDrops(position, pile, room, strip);
  const extent = { ...slot };
  cards.forEach((card, index) => {
    const fanned = fan === "last three" ? Math.max(0, index - Math.max(0, cards.length - 3)) : 0;
    const sideways = fan === "last three" && !fansDown;
    let down = sideways ? 0 : fanned * strip.least;
    if (fan === "column") down = drop(index);
    else if (fan === "stack") down = -Math.floor(index / 5) * 0.011;
    const dx = Math.round(sideways ? fanned * WASTE_STEP * slot.width : 0);
    const dy = Math.round(down * slot.width);
    const partly = index < cards.length - 1 && (fan === "column" || fan === "last three");
    layout.spots.set(card, {
      pile,
      index,
      x: slot.x + dx,
      y: slot.y + dy,
      scale,
      faceUp: isFaceUp(position, { pile, index }),
      buried: fan !== "column" && index > 0 && !fanned,
      showing: partly ? (sideways ? "side" : "top") : "all",
    });
    extent.width = slot.width + dx;
    extent.height = slot.height + Math.max(0, dy);
  });
  layout.extents[pile] = extent;
}

/**
 * The pile and the uppermost card at a point; `index` is -1 on an empty pile.
 * @param {Layout} layout @param {number} x @param {number} y
 * @returns {Grip | null}
 */
export function gripAt({ extents, spots, cardWidth }, x, y) {
  const slack = cardWidth * 0.03;
  const found = Object.entries(extents).find(
    ([, box]) =>
      x >= box.x - slack &&
      x <= box.x + box.width + slack &&
      y >= box.y - slack &&
      y <= box.y + box.height + slack,
  );
  if (!found) return null;
  const [pile, box] = found;
  const reached = [...spots.values()].filter((s) => s.pile === pile && s.y <= Math.max(y, box.y));
  return { pile, index: reached.length - 1 };
}

/**
 * The piles that take cards and lie under `cards`, most overlapped first. A column reaches to
 * the floor, so a drop never has to find its last card.
 * @param {Layout} layout @param {Rect} cards
 */
export function pilesUnder({ slots, floor }, cards) {
  /** @param {string} pile */
  const overlap = (pile) => {
    const slot = slots[pile];
    const bottom = isColumn(pile) ? floor : slot.y + slot.height;
    const across = Math.min(slot.x + slot.width, cards.x + cards.width) - Math.max(slot.x, cards.x);
    const down = Math.min(bottom, cards.y + cards.height) - Math.max(slot.y, cards.y);
    return Math.max(0, across) * Math.max(0, down);
  };
  return Object.keys(slots)
    .filter((pile) => kindOf(pile).takesCards && overlap(pile) > 0)
    .sort((a, b) => overlap(b) - overlap(a));
}
