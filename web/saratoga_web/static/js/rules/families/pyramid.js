import { plural } from "../../lib/format.js";
import { cardName, DECK_SIZE, rankOf } from "../cards.js";
import { stockIsFruitless } from "../dead-ends.js";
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
  const pyramid = PYRAMID.rules({ title: "Pyramid", shows: "all", takesCards: true });
  return {
    ...variant,
    ...pyramid,
    piles: [...SLOTS, "waste", "turn", "stock"],
    kinds: {
      ...pyramid.kinds,
      stock: { ...KINDS.stock, shows: "top", takesCards: true, sign: undefined },
      waste: { ...KINDS.waste, fan: "flat", takesCards: true, caption: KINDS.stock.caption },
      turn: TURN,
      removed: { title: "Removed", fan: "gone", shows: "all" },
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
      ["turn", `${plural(Number(position.redeals), "redeal")} left.`],
    ],
  };
}

/** The stock's top card is in play, so turning it has a button of its own. @type {PileKind} */
const TURN = {
  title: "Turn",
  fan: "flat",
  shows: "none",
  sign: (position) =>
    position.piles.stock.length ? "turn" : whyNotTurned(position) ? "spent" : "redeal",
  caption: ({ redeals = 0 }) => [plural(redeals, "redeal"), `↻ ${redeals}`],
  describe: ({ piles, redeals = 0 }) =>
    piles.stock.length
      ? `Turn the stock; ${plural(redeals, "redeal")} left`
      : `Turn the waste over; ${plural(redeals, "redeal")} left`,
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
  return describeCommand(move) ?? (other ? `${card} with ${other}.` : `${card}, alone.`);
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
    return { reason: "No pair makes 13, and there is nothing more to turn.", final: true };
  }
  if (!stockIsFruitless(position, canRemove)) return null;
  return {
    reason: "No pair makes 13, and a whole pass of the stock has brought none.",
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

/** @type {Guide} */
const GUIDE = {
  rules: [
    {
      title: "Clear the pyramid",
      text: `Its 28 cards are all face up. One is free to play once both of those that lie on it
        have gone.`,
      cards: ["4C", "9H"],
      lie: "column",
    },
    {
      title: "Remove pairs that make 13",
      text: "Suits do not matter. An Ace counts 1, a Jack 11 and a Queen 12.",
      cards: ["6S", "7H"],
    },
    { title: "A King leaves alone", text: "It counts 13 by itself.", cards: ["KD"] },
    {
      title: "Go through the stock three times at most",
      text: `The top cards of the stock and the waste are both in play, even with each other. The
        arrow moves the stock’s card to the waste, and turns the waste over twice in a game.`,
      cards: ["JC", "2D"],
    },
  ],
  handling:
    "Tap a card and then its partner, or drag one onto the other. Tap it again to change your mind. You can also play by keyboard: press ? at the table.",
  lesson: {
    game: "pyramid",
    deal: 1145,
    steps: [
      [
        "5D-8S",
        "Clear the pyramid in pairs that add up to 13. Tap the 5 of diamonds, then the 8 of spades.",
      ],
      ["KH-F", "A King is 13 by itself. Tap the King of hearts."],
      [
        "3S-TS",
        "Only cards with nothing on them can be played. Drag the 3 of spades onto the 10 of spades.",
      ],
      ["5S-8H", "The stock’s top card is in play too. Pair its 5 of spades with the 8 of hearts."],
      ["S", "Nothing else makes 13. Tap the arrow, which moves the stock’s card to the waste."],
      ["4C-9D", "The waste’s top card stays in play. Pair its 9 of diamonds with the 4 of clubs."],
    ],
    parting:
      "An Ace counts 1, a Jack 11 and a Queen 12. You can turn the waste over twice. Undo is free, even in a race.",
  },
  tips: [
    "Pair two cards of the pyramid before you spend one of the stock’s.",
    "Given a choice of partner, take the one that frees more cards.",
    "If all of a card’s other partners lie under it, save the last free one for it.",
  ],
  question: [
    "Must I clear the stock too?",
    "No. You win as soon as the pyramid is gone, whatever is left in the stock and the waste.",
  ],
};
