import { SUITS } from "../cards.js";
import { ALTERNATING, onlyKingsFillSpaces, safeIfCardsReturn, stockRule } from "../common.js";
import { withFoundations } from "../foundations/rules.js";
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

/** @type {Guide["lesson"]["steps"]} */
const FIRST_STEPS = [
  [
    "AH-F",
    "The aim is to send every card home, each suit from Ace to King. Tap the Ace of hearts.",
  ],
  [
    "5D-2",
    "The card under it turned up. Columns build down, red on black: drag the 5 of diamonds onto the 6 of spades.",
  ],
  [
    "6S-1",
    "Cards in sequence move together. Take the 6 of spades, with its 5, to the 7 of hearts.",
  ],
];
/** @type {Guide["lesson"]["steps"]} */
const LAST_STEPS = [
  ["6H-3", "Put the 6 of hearts on the 7 of clubs. That empties its column."],
  ["KS-2", "Only a King may fill a space. Move the King of spades there."],
];
const PARTING =
  "Uncover every face-down card, and the game is as good as won. Undo is free, even in a race.";

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "klondike-1",
    deal: 144,
    steps: [
      ...FIRST_STEPS,
      ["S", "When you want a new card, tap the stock. You can go through it as often as you like."],
      [
        "3C-4",
        "The turned card is yours to play. Tap the 3 of clubs, and it finds the 4 of diamonds by itself.",
      ],
      ...LAST_STEPS,
    ],
    parting: PARTING,
  },
  {
    game: "klondike-3",
    deal: 144,
    steps: [
      ...FIRST_STEPS,
      [
        "S",
        "Tap the stock, which turns three cards at a time. You can go through it as often as you like.",
      ],
      [
        "2H-F",
        "Only the top one of the three is yours to play. Tap the 2 of hearts, and it goes home.",
      ],
      ...LAST_STEPS,
    ],
    parting:
      "Each card that you take from the waste changes which ones turn up next time round. Undo is free, even in a race.",
  },
];

/** @param {Variant} variant @returns {Guide} */
function guideTo({ id, draw }) {
  return {
    rules: [
      {
        title: "Send all 52 cards home",
        text: `The four foundations build up in suit, from Ace to King. You may bring a card back
          down if you need it.`,
        cards: ["AH", "2H", "3H"],
      },
      {
        title: "Build down in alternating colours",
        text: `Red goes on black and black on red, one rank lower. Any face-up card can move, and
          takes along whatever lies on it.`,
        cards: ["9S", "8D", "7C"],
        lie: "column",
      },
      {
        title: "Uncover the face-down cards",
        text: `Each turns up as soon as nothing lies on it. A column that you empty takes only a
          King, with any cards that are on it.`,
        cards: [null, null, "KD"],
        lie: "column",
      },
      stockRule(draw),
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      "Given a choice, uncover the column with most face-down cards.",
      "An empty column is no use without a King. Before you pick one, see which Queen is waiting.",
      draw === 1
        ? "Every stock card comes round again, so take one only when it helps to uncover another."
        : "Each card that you take from the waste changes which of the later ones turn up on the next pass.",
    ],
    question: [
      "When can I finish the game?",
      draw === 1
        ? "As soon as no column has a face-down card. Nothing can stop you then, so one press sends everything home."
        : "Once no column has a face-down card, and the stock and waste are empty. One press then sends everything home.",
    ],
  };
}
