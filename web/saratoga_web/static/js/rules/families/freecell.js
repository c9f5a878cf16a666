import { RANKS, SUITS } from "../cards.js";
import { ALTERNATING } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
import { GUIDE } from "../guides/freecell.js";
import { CELLS, columnNames } from "../piles.js";
import { refusal } from "../refusals.js";
import { inRows, shuffled } from "../shuffle.js";

const COLUMNS = columnNames(8);
const LAST_CLASSIC_DEAL = 1_000_000;

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  return withFoundations({
    ...variant,
    ...ALTERNATING,
    piles: [...CELLS, ...SUITS, ...COLUMNS],
    plans: PLANS,
    deal(number) {
      const deck = number <= LAST_CLASSIC_DEAL ? classicOrder(number) : shuffled(number);
      return { base: "A", piles: inRows(deck, COLUMNS) };
    },
    homeIsFinal: true,
    whyNotOn: whyTooLong,
    canFinish: playsOut,
    isSafe: ({ own, other }) => own <= 1 || other >= own,
    guide: GUIDE,
  });
}

/** The cards that players know by this number from Microsoft FreeCell. @param {number} number */
function classicOrder(number) {
  const deck = [...RANKS].flatMap((rank) => SUITS.map((suit) => rank + suit));
  let state = number;
  for (let last = deck.length - 1; last >= 0; last--) {
    state = (214013 * state + 2531011) % 2 ** 31;
    const index = (state >> 16) % (last + 1);
    [deck[index], deck[last]] = [deck[last], deck[index]];
  }
  return deck.reverse();
}

/** @type {NonNullable<Building["whyNotOn"]>} */
function whyTooLong({ piles }, { pile, index }, column) {
  /** @param {string[]} places */
  const empty = (places) => places.filter((each) => each !== column && !piles[each].length).length;
  const most = (empty(CELLS) + 1) * 2 ** empty(COLUMNS);
  const length = piles[pile].length - index;
  if (length <= most) return null;
  return refusal("run_too_long", { length, room: most });
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 8,
    down: 11,
    spread: true,
    side: "right",
    rows: [
      { piles: SUITS, x: 1.2, y: 0, scale: 1.4 },
      { piles: COLUMNS, x: 0, y: 2.3 },
      { piles: CELLS, x: 1.9, y: "bottom", scale: 1.5 },
    ],
  },
  {
    across: 10.3,
    down: 6.3,
    side: "right",
    sideways: true,
    rows: [
      { piles: ["C", "D"], x: 8.3, y: 0 },
      { piles: ["H", "S"], x: 8.3, y: 1.48 },
      { piles: CELLS.slice(0, 2), x: 8.3, y: 3.18 },
      { piles: CELLS.slice(2), x: 8.3, y: 4.66 },
      { piles: COLUMNS, x: 0, y: 0 },
    ],
  },
  {
    across: 8.3,
    down: 6.6,
    side: "left",
    rows: [
      { piles: CELLS, x: 0, y: 0 },
      { piles: SUITS, x: 4.3, y: 0 },
      { piles: COLUMNS, x: 0.15, y: 1.6 },
    ],
  },
];
