// Where every card lies.
import { WITHHELD } from "../rules/cards.js";
import { whyStuck } from "../rules/moves.js";
import { isColumn } from "../rules/piles.js";
import { coveredBy, isFaceUp } from "../rules/position.js";

// Lengths are in card widths.
const ASPECT = 1.4;
const MARGIN = 0.12;
const UNDER_BOTTOM_ROW = 0.28;
const WASTE_STEP = 0.48;
/** How much of a covered card shows at least and at most: its back, and each kind of face. */
const BACK = { least: 0.09, most: 0.17 };
const FACES = {
  full: { least: 0.27, most: 0.36, smallestPx: 54 },
  compact: { least: 0.39, most: 0.75, smallestPx: 36 },
  bold: { least: 0.56, most: 0.8, smallestPx: 28 },
  large: { least: 0.68, most: 0.85, smallestPx: 32 },
};
/** Its rank is then as tall as on the smallest `large` face. */
const SMALLEST_BOLD_IN_LARGE_PX = 41;
const FOLD = { least: 0.07, most: 0.07 };
const SPREAD = 1.3;
/** Batches lie closer when they fan down, where no rank needs room beside them. */
const BATCHES_DOWN = 0.55;

const COMPACT_BELOW_PX = 72;
const SIDEWAYS_BELOW_PX = 460;
/** How much larger its cards must be, for a plan to be chosen over an earlier one. */
const WORTH_CHANGING = 1.1;

/**
 * @typedef {object} Options
 * @property {boolean} [mayScroll] true for a player's own table
 * @property {boolean} [largePrint]
 * @property {"left" | "right" | null} [thumb] the side for the piles that are tapped most
 *
 * @typedef {"all" | "top" | "side"} Showing the part of a card that those on it leave in sight
 * @typedef {Grip & {x: number, y: number, scale: number, faceUp: boolean, buried: boolean,
 *   showing: Showing, shaded?: boolean, gone?: boolean}} Spot
 *
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} height more than was offered only if a column would otherwise be unreadable
 * @property {number} overflow how much more
 * @property {boolean} mirrored
 * @property {number} floor how far down the columns may reach
 * @property {import("../art/face.js").Print} print
 * @property {Record<string, Rect>} slots
 * @property {Record<string, Rect>} extents each pile that is in sight, with all its cards
 * @property {Map<Card, Spot>} spots
 */

/** The height that the row along the bottom takes, if there is one. @param {Plan} plan */
function bottomRowHeight({ rows }) {
  const row = rows.find(({ y }) => y === "bottom");
  return row ? (row.scale ?? 1) * ASPECT + UNDER_BOTTOM_ROW : 0;
}

/** @typedef {{least: number, most: number}} Strip */

/** How much can show of each card that a column's top card covers.
 * @param {Position} position @param {string} pile @param {Strip} face @param {boolean} folded */
function stripsOf(position, pile, face, folded) {
  const { rules, piles, faceDown } = position;
  return piles[pile].slice(0, -1).map((_, index) => {
    if (index < faceDown[pile]) return BACK;
    return folded && rules.folds?.(position, { pile, index }) ? FOLD : face;
  });
}

/** @param {Strip[]} strips @param {keyof Strip} end */
const total = (strips, end) => strips.reduce((sum, strip) => sum + strip[end], 0);

/** @param {Rules} rules @param {Plan} plan @param {boolean} small whether its cards are
 * @param {boolean} largePrint @returns {import("../art/face.js").Print} */
function printFor({ covers }, { bold, rows }, small, largePrint) {
  if (!largePrint) return small ? (bold ? "bold" : "compact") : "full";
  // Rows that overlap, as in a pyramid, cannot spread as a column does.
  const room = covers ? Number(rows[1].y) - Number(rows[0].y) : Infinity;
  return small && room >= FACES.large.least ? "large" : "bold";
}

/**
 * Picks the plan with the largest cards. A long column first closes up, then folds, then
 * shrinks the cards, and only at their smallest readable size makes the table scroll.
 * @param {Position} position @param {number} width @param {number} height
 * @param {Options} options
 */
function measure(position, width, height, { mayScroll = false, largePrint = false }) {
  /** @param {Plan} plan */
  const fit = ({ across, down, bold }) =>
    Math.min(width / (across * (bold ? 1.04 : 1.06) + 0.06), height / down);
  const plan = position.rules.plans
    .filter(({ sideways }) => !sideways || (mayScroll && height < SIDEWAYS_BELOW_PX))
    .reduce((best, other) => (fit(other) > fit(best) * WORTH_CHANGING ? other : best));
  const print = printFor(position.rules, plan, fit(plan) < COMPACT_BELOW_PX, largePrint);
  const face = FACES[print];
  const ends = plan.rows.flatMap(({ piles, y }) =>
    piles.filter(isColumn).map((column) => {
      return Number(y) + total(stripsOf(position, column, face, true), "least") + ASPECT;
    }),
  );
  for (const { piles, y, fansDown } of plan.rows) {
    if (fansDown && position.rules.kinds[piles[0]].fan === "last three") {
      ends.push(Number(y) + 2 * face.least + ASPECT);
    }
  }
  const needed = Math.max(0, ...ends) + 2 * MARGIN + bottomRowHeight(plan);
  const smallest = largePrint && print === "bold" ? SMALLEST_BOLD_IN_LARGE_PX : face.smallestPx;
  const squeezed = Math.max(height / needed, mayScroll ? smallest : 0);
  const cardWidth = Math.max(1, Math.floor(Math.min(fit(plan), squeezed)));
  return { plan, print, cardWidth, fullHeight: Math.max(height, Math.floor(needed * cardWidth)) };
}

/**
 * How far below its slot each card of a column lies.
 * @param {Position} position @param {string} column @param {number} room
 * @param {Strip} face
 */
function columnDrops(position, column, room, face) {
  const open = stripsOf(position, column, face, false);
  const strips = total(open, "least") > room ? stripsOf(position, column, face, true) : open;
  const [least, most] = [total(strips, "least"), total(strips, "most")];
  const share = most > room ? Math.max(0, room - least) / (most - least || 1) : 1;
  const drops = [0];
  for (const [index, strip] of strips.entries()) {
    drops.push(drops[index] + strip.least + share * (strip.most - strip.least));
  }
  return drops;
}

/**
 * @param {Position} position @param {number} width @param {number} height @param {Options} [options]
 * @returns {Layout}
 */
export function layOut(position, width, height, options = {}) {
  const { plan, print, cardWidth, fullHeight } = measure(position, width, height, options);
  const { thumb } = options;
  const face = FACES[print];
  const pitch = Math.min((width - 0.06 * cardWidth) / plan.across, cardWidth * 1.2);
  const left = (width - pitch * plan.across) / 2;
  const mirrored = Boolean(thumb && plan.side && thumb !== plan.side);
  const strip = { ...face, most: face.most * (plan.spread ? SPREAD : 1) };
  const top = plan.centred ? (fullHeight - plan.down * cardWidth) / 2 : 0;
  const { kinds } = position.rules;
  /** @type {Layout} */
  const layout = {
    cardWidth,
    cardHeight: Math.round(cardWidth * ASPECT),
    height: fullHeight,
    overflow: fullHeight - height,
    mirrored,
    floor: Math.round(fullHeight - bottomRowHeight(plan) * cardWidth),
    print,
    slots: {},
    extents: {},
    spots: new Map(),
  };
  for (const row of plan.rows) {
    const { piles, scale = 1, at = [...piles.keys()] } = row;
    const { step, most } = fanOf(kinds[piles[0]]);
    const span = (at[at.length - 1] + 1 + (row.fansDown ? 0 : (most - 1) * step)) * scale;
    const start = mirrored ? plan.across - row.x - span : row.x;
    piles.forEach((pile, place) => {
      layout.slots[pile] = {
        x: Math.round(
          left + (start + at[place] * scale) * pitch + ((pitch - cardWidth) * scale) / 2,
        ),
        y: row.y === "bottom" ? layout.floor : Math.round(top + (MARGIN + row.y) * cardWidth),
        width: Math.round(cardWidth * scale),
        height: Math.round(cardWidth * scale * ASPECT),
      };
      layPile(layout, position, pile, row, strip);
    });
  }
  for (const pile in kinds) {
    if (pile in layout.slots) continue;
    // Cards that are out of the game leave by the top. A pack with no stock waits on a column.
    const gone = kinds[pile].fan === "gone";
    const { x, y } = gone ? { x: left, y: top } : layout.slots[1];
    position.piles[pile].forEach((card, index) => {
      const still = { x, y, scale: 1, faceUp: gone, buried: index > 0, gone };
      layout.spots.set(card, { ...still, pile, index, showing: "all" });
    });
  }
  return layout;
}

/** How far apart the cards or batches of a pile lie sideways, and how many can. @param {PileKind} kind */
const fanOf = ({ fan, batches }) =>
  batches ?? { step: WASTE_STEP, most: fan === "last three" ? 3 : 1 };

/** @param {Layout} layout @param {Position} position @param {string} pile @param {PlanRow} row
 * @param {Strip} strip */
function layPile(layout, position, pile, { scale = 1, fansDown }, strip) {
  const { rules } = position;
  const cards = position.piles[pile];
  const slot = layout.slots[pile];
  const { fan, batches, vanishes } = rules.kinds[pile];
  const { step, most } = fanOf(rules.kinds[pile]);
  // One column that makes the table scroll must not take the others' ends out of sight.
  const room = (layout.floor - layout.overflow - slot.y - slot.height) / slot.width - MARGIN;
  const drops = fan === "column" && columnDrops(position, pile, room, strip);
  /** How many steps along its fan a card lies. @param {number} index */
  const fanned = (index) =>
    batches
      ? Math.min(most - 1, Math.floor(index / batches.size))
      : Math.max(0, index - Math.max(0, cards.length - most));
  const extent = { ...slot };
  cards.forEach((card, index) => {
    const steps = fanned(index);
    let down = fansDown ? steps * (batches ? step * BATCHES_DOWN : strip.least) : 0;
    if (drops) down = drops[index];
    else if (fan === "stack") down = -Math.floor(index / 5) * 0.011;
    const dx = Math.round(fansDown ? 0 : steps * step * slot.width);
    const dy = Math.round(down * slot.width);
    const sideways = most > 1 && !fansDown;
    const partly = fan === "column" ? index < cards.length - 1 : steps < fanned(cards.length - 1);
    const faceUp = isFaceUp(position, { pile, index });
    const mayStick = rules.shadesStuck && faceUp && (fan === "column" || vanishes);
    layout.spots.set(card, {
      pile,
      index,
      x: slot.x + dx,
      y: slot.y + dy,
      scale,
      faceUp,
      buried: fan !== "column" && index > 0 && steps === fanned(index - 1),
      showing: partly || coveredBy(position, pile).length ? (sideways ? "side" : "top") : "all",
      shaded: Boolean(mayStick && card.code !== WITHHELD && whyStuck(position, { pile, index })),
    });
    extent.width = slot.width + dx;
    extent.height = slot.height + Math.max(0, dy);
  });
  if (cards.length || !vanishes) layout.extents[pile] = extent;
}
