// Where every card lies. Pointers are tested against this geometry and never against the DOM,
// so a card still in flight can neither block a tap nor steal it.
import { SUITS } from "../rules/cards.js";
import { columnIds, isColumn, isFoundation } from "../rules/position.js";

const ASPECT = 1.4;
const ROW = 1.6;
const MARGIN = 0.12;
const COMPACT_BELOW_PX = 72;

/** In card widths: how much of a covered card shows at least and at most, for each kind of face. */
const FULL_FACE = { strip: 0.27, roomy: 0.36, smallestPx: 54 };
const COMPACT_FACE = { strip: 0.39, roomy: 0.75, smallestPx: 36 };

/**
 * @typedef {object} Plan
 * @property {number} across slots from left to right
 * @property {number} down the height that ordinary play needs, in card widths
 * @property {Record<string, number[]>} slots each pile's [column, row]
 * @property {boolean} [fansDown] whether the waste spreads downwards
 *
 * @typedef {"all" | "top" | "side"} Showing the part of a card that those on it leave in sight
 * @typedef {Grip & {x: number, y: number, faceUp: boolean, buried: boolean, showing: Showing}} Spot
 *
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} height more than was offered only if a column would otherwise be unreadable
 * @property {boolean} compact
 * @property {Record<string, Rect>} slots
 * @property {Record<string, Rect>} extents each pile with all its cards
 * @property {Map<Card, Spot>} spots
 */

/** @param {string[]} piles @param {number} column @param {number} row */
const inRow = (piles, column, row) =>
  Object.fromEntries(piles.map((pile, index) => [pile, [column + index, row]]));

/** @param {Game} game @returns {Plan[]} */
function plansFor(game) {
  const columns = columnIds(game);
  if (game.family === "canfield") {
    const wide = { stock: [0, 0], waste: [1, 0], reserve: [0.5, 1] };
    const tall = { reserve: [0, 0.45], stock: [0, 1.65], waste: [0, 2.65] };
    return [
      { across: 7, down: 5.1, slots: { ...wide, ...inRow(SUITS, 3, 0), ...inRow(columns, 3, 1) } },
      {
        across: 5.15,
        down: 6.7,
        slots: { ...tall, ...inRow(SUITS, 1.15, 0), ...inRow(columns, 1.15, 1) },
        fansDown: true,
      },
    ];
  }
  const beside = { ...inRow(["C", "D"], 8.3, 0), ...inRow(["H", "S"], 8.3, 1) };
  return [
    {
      across: 8,
      down: 6.6,
      slots: { stock: [0, 0], ...inRow(SUITS, 2, 0), ...inRow(columns, 0, 1) },
    },
    { across: 10.3, down: 5, slots: { stock: [0, 0], ...beside, ...inRow(columns, 0, 0) } },
  ];
}

/**
 * Picks the plan with the largest cards. A long column first closes up, then shrinks the
 * cards, and only at their smallest readable size makes the table scroll.
 * @param {Position} position @param {number} width @param {number} height
 * @param {boolean} mayScroll
 */
function measure({ game, piles }, width, height, mayScroll) {
  /** @param {Plan} plan */
  const fit = (plan) => Math.min(width / (plan.across * 1.06 + 0.06), height / plan.down);
  const [plan] = plansFor(game).sort((a, b) => fit(b) - fit(a));
  const face = fit(plan) < COMPACT_BELOW_PX ? COMPACT_FACE : FULL_FACE;
  const longest = Math.max(1, ...columnIds(game).map((id) => piles[id].length));
  const needed = plan.slots[1][1] * ROW + ASPECT + (longest - 1) * face.strip + 2 * MARGIN;
  const squeezed = Math.max(height / needed, mayScroll ? face.smallestPx : 0);
  const cardWidth = Math.max(1, Math.floor(Math.min(fit(plan), squeezed)));
  return { plan, face, cardWidth, fullHeight: Math.max(height, Math.floor(needed * cardWidth)) };
}

/**
 * @param {Position} position @param {number} width @param {number} height
 * @param {boolean} mayScroll
 * @returns {Layout}
 */
export function layOut(position, width, height, mayScroll) {
  const { plan, face, cardWidth, fullHeight } = measure(position, width, height, mayScroll);
  const cardHeight = Math.round(cardWidth * ASPECT);
  const pitch = Math.min((width - 0.06 * cardWidth) / plan.across, cardWidth * 1.2);
  const left = (width - pitch * plan.across + pitch - cardWidth) / 2;
  /** @type {Layout} */
  const layout = {
    cardWidth,
    cardHeight,
    height: fullHeight,
    compact: face === COMPACT_FACE,
    slots: {},
    extents: {},
    spots: new Map(),
  };

  for (const [pile, [column, row]] of Object.entries(plan.slots)) {
    const cards = position.piles[pile];
    const x = Math.round(left + column * pitch);
    const y = Math.round((MARGIN + row * ROW) * cardWidth);
    const slot = { x, y, width: cardWidth, height: cardHeight };
    const room = (fullHeight - y - cardHeight) / cardWidth - MARGIN;
    const step = Math.min(face.roomy, room / Math.max(1, cards.length - 1));
    const extent = { ...slot };
    cards.forEach((card, index) => {
      const fanned = Math.max(0, index - Math.max(0, cards.length - 3));
      let [right, down] = [0, 0];
      if (isColumn(pile)) down = index * step;
      else if (pile === "waste" && plan.fansDown) down = fanned * face.strip;
      else if (pile === "waste") right = fanned * 0.48;
      else if (!isFoundation(pile)) down = -Math.floor(index / 5) * 0.011;
      const [dx, dy] = [Math.round(right * cardWidth), Math.round(down * cardWidth)];
      const hidden = pile === "stock" || (pile === "reserve" && index < cards.length - 1);
      const buried = !isColumn(pile) && index > 0 && !(pile === "waste" && fanned);
      const faceUp = !hidden && card.code !== null;
      const covered = index < cards.length - 1 && (isColumn(pile) || pile === "waste");
      const edge = pile === "waste" && !plan.fansDown ? "side" : "top";
      const showing = covered ? edge : "all";
      layout.spots.set(card, { pile, index, x: x + dx, y: y + dy, faceUp, buried, showing });
      extent.width = cardWidth + Math.max(0, dx);
      extent.height = cardHeight + Math.max(0, dy);
    });
    layout.slots[pile] = slot;
    layout.extents[pile] = extent;
  }
  return layout;
}

/**
 * The pile and the uppermost card at a point; `index` is -1 on an empty pile.
 * @param {Layout} layout @param {number} x @param {number} y
 * @returns {Grip | null}
 */
export function gripAt({ extents, spots, cardWidth }, x, y) {
  const slack = cardWidth * 0.03;
  // Numbered keys come first, which matters where the Canister pack starts from column 1's slot.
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
 * The columns and foundations under `cards`, most overlapped first. A column reaches to the
 * table's edge, so a drop never has to find its last card.
 * @param {Layout} layout @param {Rect} cards
 */
export function pilesUnder({ slots, height }, cards) {
  /** @param {string} pile */
  const overlap = (pile) => {
    const slot = slots[pile];
    const bottom = isColumn(pile) ? height : slot.y + slot.height;
    const across = Math.min(slot.x + slot.width, cards.x + cards.width) - Math.max(slot.x, cards.x);
    const down = Math.min(bottom, cards.y + cards.height) - Math.max(slot.y, cards.y);
    return Math.max(0, across) * Math.max(0, down);
  };
  return Object.keys(slots)
    .filter((pile) => (isColumn(pile) || isFoundation(pile)) && overlap(pile) > 0)
    .sort((a, b) => overlap(b) - overlap(a));
}
