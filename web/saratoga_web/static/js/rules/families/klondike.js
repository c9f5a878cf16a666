import { SUITS } from "../cards.js";
import { ALTERNATING, onlyKingsFillSpaces, safeIfCardsReturn } from "../common.js";
import { withFoundations } from "../foundations/rules.js";
import { guideTo } from "../guides/klondike.js";
import { columnNames } from "../piles.js";
import { shuffled } from "../shuffle.js";

const COLUMNS = columnNames(7);

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  return withFoundations({
    ...variant,
    ...ALTERNATING,
    piles: ["stock", "waste", ...SUITS, ...COLUMNS],
    plans: PLANS,
    deal,
    homeIsFinal: false,
    whyNotOn: onlyKingsFillSpaces,
    canFinish: ({ piles, faceDown }) =>
      COLUMNS.every((column) => !faceDown[column]) &&
      (variant.draw === 1 || piles.stock.length + piles.waste.length === 0),
    isSafe: safeIfCardsReturn,
    guide: guideTo(variant),
  });
}

/** @param {number} number @returns {Deal} */
function deal(number) {
  const deck = shuffled(number);
  /** @type {Deal["piles"]} */
  const piles = Object.fromEntries(COLUMNS.map((column) => [column, []]));
  for (let row = 0; row < COLUMNS.length; row++) {
    for (const column of COLUMNS.slice(row)) piles[column].push(...deck.splice(0, 1));
  }
  const faceDown = Object.fromEntries(COLUMNS.map((column, n) => [column, n]));
  return { base: "A", piles: { ...piles, stock: deck.reverse() }, faceDown };
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 7,
    down: 9.4,
    spread: true,
    side: "right",
    rows: [
      { piles: SUITS, x: 0.5, y: 0, scale: 1.5 },
      { piles: COLUMNS, x: 0, y: 2.45 },
      { piles: ["waste"], x: 2.3, y: "bottom", scale: 1.5 },
      { piles: ["stock"], x: 5.4, y: "bottom", scale: 1.5 },
    ],
  },
  {
    across: 9.3,
    down: 5.7,
    side: "right",
    sideways: true,
    rows: [
      { piles: ["C", "D"], x: 7.3, y: 0 },
      { piles: ["H", "S"], x: 7.3, y: 1.5 },
      { piles: ["waste"], x: 7.3, y: 3.2, fansDown: true },
      { piles: ["stock"], x: 8.3, y: 3.2 },
      { piles: COLUMNS, x: 0, y: 0 },
    ],
  },
  {
    across: 7,
    down: 6.2,
    side: "left",
    rows: [
      { piles: ["stock"], x: 0, y: 0 },
      { piles: ["waste"], x: 1, y: 0 },
      { piles: SUITS, x: 3, y: 0 },
      { piles: COLUMNS, x: 0, y: 1.6 },
    ],
  },
];
