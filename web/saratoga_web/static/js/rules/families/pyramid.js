import { t, tc } from "../../lib/words.js";
import { cardName, DECK_SIZE, rankOf } from "../cards.js";
import { stockIsFruitless } from "../dead-ends.js";
import { GUIDE } from "../guides/pyramid.js";
import { describeCommand, transfer, turnStock, whyStuck } from "../moves.js";
import { KINDS } from "../piles.js";
import { coveredBy, over, revealAsDealt, topOf } from "../position.js";
import { refusal } from "../refusals.js";
import { shuffled } from "../shuffle.js";
import { inSlots, SLOTS, slotCodes, slotNews, Tableau, topCode, uncovered } from "../slots.js";

const REDEALS = 2;
const TALON = ["stock", "waste"];
const PYRAMID = new Tableau(
  Array.from({ length: 7 }, (_, row) => Array.from({ length: row + 1 }, (_, n) => 3 - row / 2 + n)),
);

/** @param {Variant} variant @returns {Rules} */
export function rulesFor(variant) {
  const pyramid = PYRAMID.rules({
    title: tc("the triangle of cards", "Pyramid"),
    shows: "all",
    takesCards: true,
  });
  return {
    ...variant,
    ...pyramid,
    piles: [...SLOTS, "waste", "turn", "stock"],
    kinds: {
      ...pyramid.kinds,
      stock: { ...KINDS.stock, shows: "top", takesCards: true, sign: undefined },
      waste: { ...KINDS.waste, fan: "flat", takesCards: true, caption: KINDS.stock.caption },
      turn: TURN,
      removed: { title: tc("cards taken off the table", "Removed"), fan: "gone", shows: "all" },
    },
    plans: PLANS,
    gesture: "pair",
    turner: "turn",
    shadesStuck: true,
    guide: GUIDE,
    deal(number) {
      const deck = shuffled(number);
      const stock = deck.slice(SLOTS.length).reverse();
      return { base: "A", piles: { ...inSlots(deck), stock }, redeals: REDEALS };
    },
    codesOn,
    // A board does not say which cards have left the stock, so only the first pass can be known.
    reveal: (position, deal) =>
      revealAsDealt(position, deal, position.redeals === REDEALS ? ["stock"] : []),
    moveTo: (position, { pile }, other) => written([pile, other].map((p) => topCode(position, p))),
    stepOf,
    describeMove,
    whyStuck: (position, { pile, index }) =>
      index < position.piles[pile].length - 1
        ? refusal("top_card_only")
        : whyCovered(position, pile),
    whyIllegal: whyNotPlayed,
    apply,
    bestMove(position, grip) {
      const code = topCode(position, grip.pile);
      return code?.[0] === "K" && !whyStuck(position, grip) ? written([code]) : null;
    },
    whyNoMove: (position, grip) =>
      whyStuck(position, grip) ??
      refusal("needs_partner", { card: cardName(topCode(position, grip.pile)) }),
    impasse,
    news: (position) => [
      ...slotNews(position, TALON),
      [
        "turn",
        t("{count, plural, one {# redeal} other {# redeals}} left.", {
          count: Number(position.redeals),
        }),
      ],
    ],
  };
}

/** The stock's top card is in play, so turning it has a button of its own. @type {PileKind} */
const TURN = {
  title: tc("the button that turns the stock", "Turn"),
  fan: "flat",
  shows: "none",
  sign: (position) =>
    position.piles.stock.length ? "turn" : whyNotTurned(position) ? "spent" : "redeal",
  caption: ({ redeals: count = 0 }) => [
    // Translators: how often the waste may still be turned over. It must fit on a card.
    t("{count, plural, one {# redeal} other {# redeals}}", { count }),
    `↻ ${count}`,
  ],
  describe: ({ piles, redeals: count = 0 }) =>
    piles.stock.length
      ? t("Turn the stock; {count, plural, one {# redeal} other {# redeals}} left", { count })
      : t("Turn the waste over; {count, plural, one {# redeal} other {# redeals}} left", { count }),
};

/** @param {string} code */
const worth = (code) => rankOf(code) + 1;

/** @param {string} move */
const codesIn = (move) => move.split("-").filter((part) => part.length === 2);

/** As the engine lists it: the lower rank first. @param {(string | null)[]} codes */
function written(codes) {
  const [low, high = "F"] = codes
    .filter((code) => code !== null)
    .sort((a, b) => worth(a) - worth(b));
  return `${low}-${high}`;
}

/** @param {Board} board */
function codesOn(board) {
  const codes = slotCodes(board);
  if (board.stock_top) codes.stock = over(board.stock_count - 1, [board.stock_top]);
  return { ...codes, turn: [], removed: over(DECK_SIZE - Object.values(codes).flat().length, []) };
}

/** The pile that has this card on top. @param {Position} position @param {string} code */
const pileOf = (position, code) =>
  [...SLOTS, ...TALON].find((pile) => topCode(position, pile) === code);

/** @type {Rules["stepOf"]} */
function stepOf(position, move) {
  const piles = codesIn(move).flatMap((code) => pileOf(position, code) ?? []);
  return { grips: piles.map((pile) => topOf(position, pile)) };
}

/** @param {string} move */
function describeMove(move) {
  const [card, other] = codesIn(move).map(cardName);
  return (
    describeCommand(move) ??
    (other ? t("{card} with {other}.", { card, other }) : t("{card}, alone.", { card }))
  );
}

/** @param {Position} position @param {string} pile */
function whyCovered(position, pile) {
  const card = cardName(topCode(position, pile));
  return coveredBy(position, pile).length ? refusal("covered", { card }) : null;
}

/** @param {Position} position */
function whyNotTurned({ piles, redeals }) {
  if (piles.stock.length) return null;
  if (!piles.waste.length) return refusal("nothing_to_turn");
  return redeals ? null : refusal("no_redeals");
}

/** @type {Rules["whyIllegal"]} */
function whyNotPlayed(position, move) {
  if (move === "S") return whyNotTurned(position);
  const codes = codesIn(move);
  for (const code of codes) {
    const pile = pileOf(position, code);
    const why = pile ? whyCovered(position, pile) : refusal("not_free", { card: cardName(code) });
    if (why) return why;
  }
  const sum = codes.reduce((total, code) => total + worth(code), 0);
  if (sum === 13) return null;
  const [card, other] = codes.map(cardName);
  return refusal(other ? "not_thirteen" : "needs_partner", { card, other, sum });
}

/** @type {Rules["apply"]} */
function apply(position, move) {
  if (move !== "S") {
    for (const grip of stepOf(position, move).grips) transfer(position, grip, "removed");
    return;
  }
  if (!position.piles.stock.length) position.redeals = Number(position.redeals) - 1;
  turnStock(position);
}

/** @param {Position} position */
function canRemove(position) {
  const codes = [...uncovered(position), ...TALON].flatMap((pile) => topCode(position, pile) ?? []);
  const values = new Set([0, ...codes.map(worth)]);
  return [...values].some((value) => values.has(13 - value));
}

/** @type {Rules["impasse"]} */
function impasse(position) {
  if (canRemove(position)) return null;
  if (whyNotTurned(position)) {
    return { reason: t("No pair makes 13, and there is nothing more to turn."), final: true };
  }
  if (!stockIsFruitless(position, canRemove)) return null;
  return {
    reason: t("No pair makes 13, and a whole pass of the stock has brought none."),
    final: true,
  };
}

/** @type {Plan[]} */
const PLANS = [
  {
    across: 7,
    down: 9.5,
    side: "right",
    centred: true,
    bold: true,
    rows: [
      ...PYRAMID.plan(0, 0.85),
      { piles: ["waste"], x: 1.1, y: 6.85, scale: 1.5 },
      { piles: ["stock"], x: 2.9, y: 6.85, scale: 1.5 },
      { piles: ["turn"], x: 5.2, y: 6.85, scale: 1.5 },
    ],
  },
  {
    across: 7,
    down: 7.1,
    side: "right",
    centred: true,
    bold: true,
    rows: [
      ...PYRAMID.plan(0, 0.6),
      { piles: ["waste"], x: 1.8, y: 5.25 },
      { piles: ["stock"], x: 3, y: 5.25 },
      { piles: ["turn"], x: 4.7, y: 5.25 },
    ],
  },
  {
    across: 9.4,
    down: 5.3,
    side: "right",
    centred: true,
    bold: true,
    rows: [
      ...PYRAMID.plan(0, 0.6),
      { piles: ["waste"], x: 7.2, y: 1.5 },
      { piles: ["stock"], x: 8.4, y: 1.5 },
      { piles: ["turn"], x: 8.4, y: 3.4 },
    ],
  },
];
