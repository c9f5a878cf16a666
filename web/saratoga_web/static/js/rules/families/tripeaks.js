import { cardName, rankOf } from "../cards.js";
import { canMoveFrom } from "../dead-ends.js";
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
  const peaks = PEAKS.rules({ title: "Peak", shows: "uncovered" });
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
    describeMove: (move) => describeCommand(move) ?? `${cardName(move.slice(0, 2))} to the waste.`,
    whyStuck: (_, { pile }) =>
      pile === "waste" ? "Choose a card that is one rank higher or lower than this one." : null,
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
        : { reason: "No card can be played, and the stock is used up.", final: true },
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
  if (!top) return "The waste’s card is not turned up yet.";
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

/** @type {Guide} */
const GUIDE = {
  rules: [
    {
      title: "Clear the three peaks",
      text: `They hold 28 cards, and only the bottom row starts face up. A card turns up once both
        of those that lie on it have gone.`,
      cards: [null, "8D"],
      lie: "column",
    },
    {
      title: "Play one rank higher or lower",
      text: `Take any face-up card that is next in rank to the top of the waste, whatever its suit.
        It becomes the new top, so one card leads to another.`,
      cards: ["6S", "7H", "6D"],
    },
    {
      title: "King and Ace are neighbours",
      text: "Ranks go round: an Ace can be played on a King, and a King on an Ace.",
      cards: ["KC", "AD", "2S"],
    },
    {
      title: "Turn the stock when you must",
      text: "It has 23 cards, turned one at a time. There is no second pass.",
      cards: [null, "5C"],
    },
  ],
  handling:
    "Tap a card to play it, and tap the stock to turn it. You can also play by keyboard: press ? at the table.",
  lesson: {
    game: "tripeaks",
    deal: 2507,
    steps: [
      [
        "TH-W",
        "Clear the peaks by playing one rank above or below the waste’s 9. Tap the 10 of hearts.",
      ],
      [
        "9S-W",
        "Now the 10 is on top. Go up or down as you please, in any suit: tap the 9 of spades.",
      ],
      [
        "TC-W",
        "A card turns up when nothing lies on it. Keep the chain going with the 10 of clubs.",
      ],
      [
        "S",
        "Nothing is next to a 10, so tap the stock for a new card. You go through it only once.",
      ],
      ["AC-W", "An Ace is one below a 2. Tap the Ace of clubs."],
      ["KD-W", "Ranks go round, so a King is next to an Ace. Tap the King of diamonds."],
    ],
    parting:
      "Long chains save the stock, and the stock is all that you have. Undo is free, even in a race.",
  },
  tips: [
    "When two cards fit, follow each chain in your head and take the longer.",
    "Prefer the card that turns up others: each one is another chance to go on.",
    "Look along the whole row before you turn the stock. Its cards never come back.",
  ],
  question: [
    "Must I use up the stock?",
    "No. You win as soon as the peaks are gone, however many cards the stock has left.",
  ],
};
