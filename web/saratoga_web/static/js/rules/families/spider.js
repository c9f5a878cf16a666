import { t } from "../../lib/words.js";
import { cardName, isOneBelow, RANKS, WITHHELD } from "../cards.js";
import { gripsOn } from "../choices.js";
import { nowhereToGo } from "../common.js";
import { NO_MOVE } from "../dead-ends.js";
import { guideTo } from "../guides/spider.js";
import { afterMove, describeCommand, transfer, whyStuck } from "../moves.js";
import { columnNames, isColumn, KINDS, kindsOf } from "../piles.js";
import { revealAsDealt, usualCodes } from "../position.js";
import { refusal } from "../refusals.js";
import { inRows, packOf, shuffledBy } from "../shuffle.js";

const COLUMNS = columnNames(10);
const RUN = RANKS.length;
const RUNS = 8;
const DEALT_TO_COLUMNS = 54;
/** The search for a way out of a dead end gives up, and says nothing, past this many positions. */
const MOST_EXPLORED = 150;

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  const suits = variant.id === "spider-1" ? "S" : "HS";
  return {
    ...variant,
    homeWord: "home",
    packSize: variant.goal,
    piles: ["completed", "stock", ...COLUMNS],
    kinds: {
      ...kindsOf(COLUMNS, () => KINDS.column),
      completed: COMPLETED,
      stock: STOCK,
      waste: KINDS.waste,
    },
    plans: PLANS,
    gesture: "carry",
    shadesStuck: true,
    guide: guideTo(variant.id, suits.length > 1),
    deal: (number) => deal(number, suits),
    codesOn: (board) => ({
      ...usualCodes(board),
      completed: (board.completed ?? []).flatMap(runOf),
    }),
    reveal: (position, piles) => revealAsDealt(position, piles, [...COLUMNS, "stock"]),
    home: ({ piles }) => piles.completed.length,
    moveTo,
    stepOf,
    describeMove,
    whyStuck: whyNotLifted,
    whyIllegal: whyNotPlayed,
    apply,
    folds,
    bestMove,
    whyNoMove: (position, grip) => whyStuck(position, grip) ?? nowhereToGo(codeAt(position, grip)),
    impasse,
    news,
  };
}

/** @param {Position} position */
const dealsLeft = ({ piles }) => piles.stock.length / COLUMNS.length;

/** @type {PileKind} */
const STOCK = {
  title: t("Stock"),
  fan: "batches",
  batches: { size: COLUMNS.length, most: 5, step: 0.2 },
  shows: "none",
  sign: () => "spent",
  caption: (position) => [
    // Translators: how many rows Spider's stock can still deal. It must fit on a card.
    t("{count, plural, one {# deal} other {# deals}}", { count: dealsLeft(position) }),
  ],
  describe: (position) =>
    t("Stock: {count, plural, one {# deal} other {# deals}} left", { count: dealsLeft(position) }),
};

/** @type {PileKind} */
const COMPLETED = {
  title: t("Completed runs"),
  fan: "batches",
  batches: { size: RUN, most: RUNS, step: 0.45 },
  shows: "all",
  caption: ({ piles }) => {
    const share = `${piles.completed.length / RUN}/${RUNS}`;
    // Translators: complete runs from King to Ace, as in "Runs 3/8". It must fit on a card.
    return [t("Runs {share}", { share }), share];
  },
  describe: ({ piles }) =>
    t("Completed runs: {count} of {goal}", { count: piles.completed.length / RUN, goal: RUNS }),
};

/** From the Ace up, so that the King shows. @param {string} suit */
const runOf = (suit) => (suit === WITHHELD ? Array(RUN).fill(WITHHELD) : packOf([suit]));

/** @param {number} number @param {string} suits @returns {Deal} */
function deal(number, suits) {
  const pack = packOf([...suits.repeat(RUNS / suits.length)]);
  const deck = shuffledBy(
    pack,
    [0, 1, 2].map((part) => `${number}:${part}`),
  );
  const piles = inRows(deck.slice(0, DEALT_TO_COLUMNS), COLUMNS);
  const faceDown = Object.fromEntries(COLUMNS.map((column) => [column, piles[column].length - 1]));
  return {
    base: "A",
    piles: { ...piles, stock: deck.slice(DEALT_TO_COLUMNS).reverse() },
    faceDown,
  };
}

/** @param {Position} position @param {Grip} grip */
const codeAt = ({ piles }, { pile, index }) => piles[pile][index].code ?? "";

/** @type {Rules["moveTo"]} */
const moveTo = (position, grip, column) => `${codeAt(position, grip)}@${grip.pile}-${column}`;

/** @param {string} move @returns {[code: string, source?: string, target?: string]} */
const partsOf = (move) => /** @type {[string]} */ (move.split(/[@-]/));

/** Of a column's cards of one name, only the uppermost can head a run. @type {Rules["stepOf"]} */
function stepOf({ piles, faceDown }, move) {
  const [code, pile = "", target] = partsOf(move);
  const index = piles[pile]?.findLastIndex((card) => card.code === code);
  return { grips: index >= faceDown[pile] ? [{ pile, index }] : [], target };
}

/** @param {string} move */
function describeMove(move) {
  if (move === "S") return t("Deal a row.");
  const [code, from = "", to = ""] = partsOf(move);
  const card = cardName(code);
  return (
    describeCommand(move) ?? t("{card} from column {from} to column {to}.", { card, from, to })
  );
}

/** Whether a card follows the face-up one under it, in one suit.
 * @param {Position} position @param {string} column @param {number} index */
function follows({ piles, faceDown }, column, index) {
  if (index <= faceDown[column]) return false;
  const [code, under] = [piles[column][index]?.code, piles[column][index - 1]?.code];
  return Boolean(code && under && code[1] === under[1] && isOneBelow(code, under));
}

/** Where the run that ends a column begins. @param {Position} position @param {string} column */
function runStart(position, column) {
  let start = position.piles[column].length - 1;
  while (follows(position, column, start)) start--;
  return start;
}

/** The inside of a run that cannot move. @type {NonNullable<Rules["folds"]>} */
const folds = (position, { pile, index }) =>
  follows(position, pile, index) &&
  follows(position, pile, index + 1) &&
  index < runStart(position, pile);

/** @type {Rules["whyStuck"]} */
function whyNotLifted(position, { pile, index }) {
  if (!isColumn(pile)) return refusal("home_is_final");
  return index < runStart(position, pile) ? refusal("not_one_suit") : null;
}

/** @type {Rules["whyIllegal"]} */
function whyNotPlayed(position, move) {
  const { piles } = position;
  if (move === "S") {
    if (!piles.stock.length) return refusal("nothing_to_turn");
    const lengths = COLUMNS.map((column) => piles[column].length);
    const couldFill = lengths.reduce((sum, length) => sum + length) >= COLUMNS.length;
    return lengths.includes(0) && couldFill ? refusal("fill_spaces") : null;
  }
  const [code, column = "", target = ""] = partsOf(move);
  const [grip] = stepOf(position, move).grips;
  if (!grip) return refusal("not_in_column", { card: cardName(code), column });
  if (column === target) return refusal("same_column");
  return whyNotLifted(position, grip) ?? whyNotOn(code, piles[target].at(-1)?.code);
}

/** @param {string} code @param {string | null | undefined} top undefined for a space */
function whyNotOn(code, top) {
  if (top === null) return t("That column’s card is not turned up yet.");
  if (!top || isOneBelow(code, top)) return null;
  return refusal("not_next_rank", { card: cardName(code), top: cardName(top) });
}

/** A dealt Ace that the server has yet to name may complete a run, which its board then shows.
 * @type {Rules["apply"]} */
function apply(position, move) {
  const { grips, target } = stepOf(position, move);
  for (const column of target ? [target] : COLUMNS) {
    transfer(position, grips[0] ?? { pile: "stock", index: -1 }, column);
    const { piles } = position;
    const index = runStart(position, column);
    if (piles[column].length - index < RUN) continue;
    const completed = [...piles.completed, ...piles[column].slice(index).reverse()];
    transfer(position, { pile: column, index }, "completed");
    piles.completed = completed;
  }
}

/** The columns that take these cards: the longest run of their suit first, then the column where
 * they bury least, then a space. @param {Position} position @param {Grip} grip */
function targetsFor(position, grip) {
  const { piles } = position;
  const code = codeAt(position, grip);
  /** @param {string} column */
  const appeal = (column) => {
    const run = piles[column].length - runStart(position, column);
    const top = piles[column].at(-1)?.code;
    return top ? (top[1] === code[1] ? run : -run) : -RUN;
  };
  return COLUMNS.filter((column) => {
    const top = piles[column].at(-1)?.code;
    return top === undefined ? grip.index > 0 : top && isOneBelow(code, top);
  }).sort((a, b) => appeal(b) - appeal(a));
}

/** A run's last card is its largest target, so if the tapped cards build nowhere, more of their
 * run is tried before a space. @type {Rules["bestMove"]} */
function bestMove(position, grip) {
  if (whyStuck(position, grip)) return null;
  const choices = gripsOn(position, grip.pile)
    .filter(({ index }) => index <= grip.index)
    .reverse()
    .flatMap((each) => targetsFor(position, each).map((column) => ({ each, column })));
  const best = choices.find(({ column }) => position.piles[column].length) ?? choices[0];
  return best ? moveTo(position, best.each, best.column) : null;
}

/** Runs can often be passed to and fro for ever, so this follows every move until one gains.
 * @type {Rules["impasse"]} */
function impasse(start) {
  if (start.piles.stock.length) return null;
  /** @param {Position} position */
  const key = ({ piles }) => COLUMNS.map((c) => piles[c].map(({ code }) => code).join("")).join();
  const reached = new Map([[key(start), start]]);
  for (const position of reached.values()) {
    for (const grip of COLUMNS.flatMap((column) => gripsOn(position, column))) {
      for (const column of targetsFor(position, grip)) {
        const next = /** @type {Position} */ (afterMove(position, moveTo(position, grip, column)));
        const gains =
          next.faceDown !== start.faceDown || next.piles.completed !== start.piles.completed;
        if (gains || reached.size > MOST_EXPLORED) return null;
        if (!reached.has(key(next))) reached.set(key(next), next);
      }
    }
  }
  if (reached.size === 1) return NO_MOVE;
  return { reason: t("The moves that are left turn up no card and complete no run."), final: true };
}

/** @type {Rules["news"]} */
function news(position) {
  const { piles } = position;
  const count = dealsLeft(position);
  /** @type {Fact[]} */
  // Translators: how many rows Spider's stock can still deal.
  const facts = [["stock", t("{count, plural, one {# deal} other {# deals}} left.", { count })]];
  const king = piles.completed.at(-1);
  if (king?.code) {
    const words = t(
      `{suit, select, H {A run of hearts is home: {count} of {goal}.}
      other {A run of spades is home: {count} of {goal}.}}`,
      { suit: king.code[1], count: piles.completed.length / RUN, goal: RUNS },
    );
    facts.push([king, words]);
  }
  for (const column of COLUMNS) {
    const card = piles[column].at(-1);
    if (card?.code)
      facts.push([card, t("{card} ends column {column}.", { card: cardName(card.code), column })]);
    else if (!card) facts.push([column, t("Column {column} is empty.", { column })]);
  }
  return facts;
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 10,
    down: 12,
    side: "right",
    bold: true,
    rows: [
      { piles: COLUMNS, x: 0, y: 0 },
      { piles: ["completed"], x: 0.3, y: "bottom", scale: 1.3 },
      { piles: ["stock"], x: 7.4, y: "bottom", scale: 1.3 },
    ],
  },
  {
    across: 11.3,
    down: 6,
    side: "right",
    rows: [
      { piles: COLUMNS, x: 0, y: 0 },
      { piles: ["stock"], x: 10.25, y: 3.6, fansDown: true },
      { piles: ["completed"], x: 10.25, y: 0, fansDown: true },
    ],
  },
];
