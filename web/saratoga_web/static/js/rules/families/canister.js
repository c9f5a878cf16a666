import { isOneBelow, SUITS } from "../cards.js";
import { ALTERNATING, onlyKingsFillSpaces, safeIfCardsReturn } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
import { guideTo } from "../guides/canister.js";
import { columnNames } from "../piles.js";
import { refusal } from "../refusals.js";
import { inRows, shuffled } from "../shuffle.js";

const COLUMNS = columnNames(8);

/** @typedef {{anySuit?: boolean, runs?: boolean, kingsOnly?: boolean}} Options */

/** @type {Record<string, Options>} */
const OPTIONS = {
  canister: { anySuit: true, runs: true },
  "american-canister": { runs: true },
  bucket: {},
  "british-canister": { kingsOnly: true },
};

/** @type {Pick<Building, "builds" | "misfit" | "isSafe">} */
const ANY_SUIT = {
  builds: isOneBelow,
  misfit: "not_next_rank",
  isSafe: ({ own, twin, other }) => own <= 1 || Math.min(twin, other) >= own,
};

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  const options = OPTIONS[variant.id];
  return withFoundations({
    ...variant,
    ...(options.anySuit ? ANY_SUIT : { ...ALTERNATING, isSafe: safeIfCardsReturn }),
    piles: [...SUITS, ...COLUMNS],
    plans: PLANS,
    deal: (number) => ({ base: "A", piles: inRows(shuffled(number), COLUMNS) }),
    homeIsFinal: false,
    whyNotTogether: () => (options.runs ? null : refusal("one_at_a_time")),
    whyNotOn: options.kingsOnly ? onlyKingsFillSpaces : undefined,
    canFinish: playsOut,
    guide: guideTo(variant, options),
  });
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 8,
    down: 10.5,
    spread: true,
    rows: [
      { piles: SUITS, x: 0.4, y: 0.1, scale: 1.8 },
      { piles: COLUMNS, x: 0, y: 3.1 },
    ],
  },
  {
    across: 10.3,
    down: 5,
    rows: [
      { piles: ["C", "D"], x: 8.3, y: 0 },
      { piles: ["H", "S"], x: 8.3, y: 1.6 },
      { piles: COLUMNS, x: 0, y: 0 },
    ],
  },
  {
    across: 8,
    down: 6.6,
    rows: [
      { piles: SUITS, x: 2, y: 0 },
      { piles: COLUMNS, x: 0, y: 1.6 },
    ],
  },
];
