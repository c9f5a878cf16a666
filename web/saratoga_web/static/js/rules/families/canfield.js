import { coloursDiffer, rankOf, SUITS } from "../cards.js";
import { ALTERNATING } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
import { guideTo } from "../guides/canfield.js";
import { columnNames } from "../piles.js";
import { refusal } from "../refusals.js";
import { shuffled } from "../shuffle.js";

const COLUMNS = columnNames(4);

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  return withFoundations({
    ...variant,
    piles: ["stock", "waste", ...SUITS, "reserve", ...COLUMNS],
    plans: PLANS,
    deal,
    builds: (code, onto) => rankOf(onto) === (rankOf(code) + 1) % 13 && coloursDiffer(code, onto),
    misfit: ALTERNATING.misfit,
    homeIsFinal: true,
    showsBase: true,
    whyNotTogether: ({ index }) => (index ? refusal("top_or_whole") : null),
    fillsSpaces: "reserve",
    canFinish: playsOut,
    // Ranks go round, so a card of the base rank may be needed for the last rank of all.
    isSafe: ({ own, other }) => other >= (own || 13),
    guide: guideTo(variant),
  });
}

/** @param {number} number @returns {Deal} */
function deal(number) {
  const deck = shuffled(number);
  const [base, suit] = deck[13];
  const columns = Object.fromEntries(COLUMNS.map((column, n) => [column, [deck[14 + n]]]));
  const stock = deck.slice(18).reverse();
  return { base, piles: { reserve: deck.slice(0, 13), [suit]: [deck[13]], ...columns, stock } };
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 7,
    down: 5.1,
    side: "left",
    rows: [
      { piles: ["stock"], x: 0, y: 0 },
      { piles: ["waste"], x: 1, y: 0 },
      { piles: SUITS, x: 3, y: 0 },
      { piles: ["reserve"], x: 0.5, y: 1.6 },
      { piles: COLUMNS, x: 3, y: 1.6 },
    ],
  },
  {
    across: 4.3,
    down: 6.7,
    side: "right",
    rows: [
      { piles: SUITS, x: 0.15, y: 0 },
      { piles: COLUMNS, x: 0.15, y: 1.6 },
      { piles: ["reserve"], x: 0, y: "bottom" },
      { piles: ["waste"], x: 1.3, y: "bottom" },
      { piles: ["stock"], x: 3.3, y: "bottom" },
    ],
  },
];
