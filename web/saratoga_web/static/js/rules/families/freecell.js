import { RANKS, SUITS } from "../cards.js";
import { ALTERNATING } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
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

/** @type {Guide["lesson"]} */
const LESSON = {
  game: "freecell",
  deal: 31,
  steps: [
    [
      "AD-F",
      "The aim is to send every card home, each suit from Ace to King. Tap the Ace of diamonds.",
    ],
    ["TD-2", "Columns build down, red on black. Drag the 10 of diamonds onto the Jack of clubs."],
    [
      "6C-A",
      "An Ace lies under the 6 of clubs. Park the 6 in a cell: each of the four holds one card.",
    ],
    ["AS-F", "Now the Ace of spades is free. Send it home."],
    [
      "JC-3",
      "A run can be one card longer than your free cells. Take the Jack of clubs, with its 10, to the Queen of diamonds.",
    ],
    ["6C-1", "Empty a cell as soon as you can. The 6 of clubs fits on the 7 of hearts."],
    ["AH-F", "And there is the Ace of hearts. Send it home."],
  ],
  parting:
    "Nothing is hidden, and nearly every deal can be won. Keep your cells free, and look before you park.",
};

/** @type {Guide} */
const GUIDE = {
  rules: [
    {
      title: "Send all 52 cards home",
      text: `Every card is dealt face up, in eight columns. The four foundations build up in suit
        from Ace to King, and a card that is home stays there.`,
      cards: ["AC", "2C", "3C"],
    },
    {
      title: "Build down in alternating colours",
      text: `Red goes on black and black on red, one rank lower. An empty column takes any card or
        run.`,
      cards: ["JH", "TS", "9D"],
      lie: "column",
    },
    {
      title: "Park cards in the cells",
      text: `Each of the four cells holds any one card, until you move it to a column or send it
        home.`,
      cards: ["KS"],
    },
    {
      title: "Runs need room",
      text: `A run can be one card longer than the number of free cells. Each empty column, other
        than the one that it goes to, doubles that.`,
      cards: ["6C", "5H", "4S"],
      lie: "column",
    },
  ],
  lesson: LESSON,
  tips: [
    "See where the Aces and Twos are buried before you touch a card.",
    "Fill a cell only when you can see how its card will get out again.",
    "An empty column is worth more than a cell: it doubles the run that you can move.",
  ],
  question: [
    "Are these the deal numbers that I know?",
    "Yes. Numbers 1 to 1,000,000 give the same cards as Microsoft FreeCell, so #617 is as hard as you remember and #11982 still cannot be won.",
  ],
};
