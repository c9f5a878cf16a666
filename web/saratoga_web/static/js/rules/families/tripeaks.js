import { t } from "../../lib/words.js";
import { cardName, rankOf } from "../cards.js";
import { canMoveFrom } from "../dead-ends.js";
import { GUIDE } from "../guides/tripeaks.js";
import { describeCommand, transfer, turnStock, whyIllegal, whyStuck } from "../moves.js";
import { KINDS } from "../piles.js";
import { revealAsDealt } from "../position.js";
import { refusal } from "../refusals.js";
import { shuffled } from "../shuffle.js";
import { inSlots, SLOTS, slotCodes, slotNews, Tableau, topCode, uncovered } from "../slots.js";

const PEAKS = new Tableau([
  [1.5, 4.5, 7.5],
  [1, 2, 4, 5, 7, 8],
  [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5],
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
]);

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  // Translators: the three triangles of cards in TriPeaks.
  const peaks = PEAKS.rules({ title: t("Peaks"), shows: "uncovered" });
  return {
    ...variant,
    ...peaks,
    piles: [...SLOTS, "stock", "waste"],
    kinds: {
      ...peaks.kinds,
      stock: { ...KINDS.stock, sign: () => "spent" },
      waste: { ...KINDS.waste, fan: "flat" },
    },
    plans: PLANS,
    gesture: "take",
    guide: GUIDE,
    deal(number) {
      const deck = shuffled(number);
      const stock = deck.slice(29).reverse();
      return { base: "A", piles: { ...inSlots(deck), waste: [deck[28]], stock } };
    },
    codesOn: slotCodes,
    reveal: (position, deal) => revealAsDealt(position, deal, [...SLOTS, "stock"]),
    moveTo,
    stepOf,
    describeMove: (move) =>
      describeCommand(move) ?? t("{card} to the waste.", { card: cardName(move.slice(0, 2)) }),
    whyStuck: (_, { pile }) =>
      pile === "waste" ? t("Choose a card that is one rank higher or lower than this one.") : null,
    whyIllegal: whyNotPlayed,
    apply(position, move) {
      if (move === "S") turnStock(position);
      else transfer(position, stepOf(position, move).grips[0], "waste");
    },
    bestMove: (position, grip) => (whyNoMove(position, grip) ? null : moveTo(position, grip)),
    whyNoMove,
    impasse: (position) =>
      position.piles.stock.length || canMoveFrom(position)
        ? null
        : { reason: t("No card can be played, and the stock is used up."), final: true },
    news: (position) => slotNews(position, ["waste"]),
  };
}

/** @param {Position} position @param {Grip} grip */
const moveTo = (position, { pile }) => `${topCode(position, pile)}-W`;

/** @param {Position} position @param {Grip} grip */
const whyNoMove = (position, grip) =>
  whyStuck(position, grip) ?? whyIllegal(position, moveTo(position, grip)) ?? "";

/** @type {Rules["stepOf"]} */
function stepOf(position, move) {
  const pile = uncovered(position).find((slot) => `${topCode(position, slot)}-W` === move);
  return pile ? { grips: [{ pile, index: 0 }], target: "waste" } : { grips: [] };
}

/** @type {Rules["whyIllegal"]} */
function whyNotPlayed(position, move) {
  if (move === "S") return position.piles.stock.length ? null : refusal("nothing_to_turn");
  const [code, top] = [move.slice(0, 2), topCode(position, "waste")];
  if (!stepOf(position, move).target) return refusal("not_free", { card: cardName(code) });
  if (!top) return t("The waste’s card is not turned up yet.");
  if ([1, 12].includes(Math.abs(rankOf(code) - rankOf(top)))) return null;
  return refusal("not_adjacent", { card: cardName(code), top: cardName(top) });
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 10,
    down: 9.6,
    side: "right",
    centred: true,
    bold: true,
    rows: [
      ...PEAKS.plan(0, 1),
      { piles: ["waste"], x: 3.7, y: 5.4, scale: 2.6 },
      { piles: ["stock"], x: 7.2, y: 5.4, scale: 2.6 },
    ],
  },
  {
    across: 10,
    down: 5.9,
    side: "right",
    centred: true,
    bold: true,
    rows: [
      ...PEAKS.plan(0, 0.65),
      { piles: ["waste"], x: 4.35, y: 3.7, scale: 1.3 },
      { piles: ["stock"], x: 6.2, y: 3.7, scale: 1.3 },
    ],
  },
];
