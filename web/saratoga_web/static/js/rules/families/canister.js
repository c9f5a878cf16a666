import { isOneBelow, SUITS } from "../cards.js";
import { ALTERNATING, onlyKingsFillSpaces, safeIfCardsReturn } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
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

const PARTING =
  "Everything is in sight from the start, so look for the buried Aces and Twos before you move.";

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "canister",
    deal: 40089,
    steps: [
      [
        "AH-F",
        "The aim is to send every card home, each suit from Ace to King. Tap the Ace of hearts.",
      ],
      [
        "5C-2",
        "Columns build down, and here colour doesn’t matter. Drag the 5 of clubs onto the 6 of spades.",
      ],
      [
        "9S-5",
        "Cards in sequence move together. Take the 9 of spades, with its 8, to the 10 of spades.",
      ],
      ["AS-F", "That dug out the Ace of spades. Send it home."],
      [
        "4C-2",
        "There is no stock and no cell, so a space is precious. Put the 4 of clubs on the 5 of clubs to make one.",
      ],
      [
        "JC-6",
        "A space takes any card or run. Move the Jack of clubs there, to get at the cards beneath.",
      ],
    ],
    parting: PARTING,
  },
  {
    game: "american-canister",
    deal: 8685,
    steps: [
      [
        "AH-F",
        "The aim is to send every card home, each suit from Ace to King. Tap the Ace of hearts.",
      ],
      [
        "QD-5",
        "Cards in sequence move together. Take the Queen of diamonds, with its Jack, to the King of spades.",
      ],
      ["AD-F", "That dug out the Ace of diamonds. Send it home."],
      [
        "9C-1",
        "Columns build down in alternating colours. Drag the 9 of clubs onto the 10 of diamonds.",
      ],
      [
        "JH-6",
        "With no stock and no cell, a space is precious. Put the Jack of hearts on the Queen of spades to make one.",
      ],
      [
        "8H-8",
        "A space takes any card or run. Move the 8 of hearts there, to get at the cards beneath.",
      ],
    ],
    parting: PARTING,
  },
  {
    game: "bucket",
    deal: 41219,
    steps: [
      [
        "AC-F",
        "The aim is to send every card home, each suit from Ace to King. Tap the Ace of clubs.",
      ],
      [
        "3H-1",
        "Columns build down in alternating colours. Drag the 3 of hearts onto the 4 of spades.",
      ],
      [
        "7C-2",
        "Only one card moves at a time, even from a sequence. Put the 7 of clubs on the 8 of diamonds.",
      ],
      [
        "6S-5",
        "There is no stock and no cell, so work towards a space. Put the 6 of spades on the 7 of diamonds.",
      ],
      ["5C-4", "Two cards to go. The 5 of clubs fits on the 6 of diamonds."],
      ["4H-4", "Put the 4 of hearts on the 5 of clubs, and its column is empty."],
      [
        "5D-6",
        "A space takes any one card. Move the 5 of diamonds there, to get at the cards beneath.",
      ],
    ],
    parting: PARTING,
  },
  {
    game: "british-canister",
    deal: 39986726,
    steps: [
      [
        "8S-3",
        "Columns build down in alternating colours. Drag the 8 of spades onto the 9 of hearts.",
      ],
      [
        "3D-4",
        "Only one card moves at a time, even from a sequence. Put the 3 of diamonds on the 4 of clubs.",
      ],
      [
        "AS-F",
        "The aim is to send every card home, each suit from Ace to King. Tap the Ace of spades.",
      ],
      ["2S-F", "The 2 of spades can follow it home."],
      ["AH-F", "Send the Ace of hearts home too, which uncovers a 4."],
      [
        "3C-8",
        "There is no stock and no cell, so room is scarce. Put the 3 of clubs on the 4 of hearts.",
      ],
      ["2H-8", "Put the 2 of hearts on the 3 of clubs, and its column is empty."],
      ["KD-7", "Only a King may fill a space. Move the King of diamonds there."],
    ],
    parting: PARTING,
  },
];

/** @param {Variant} variant @param {Options} options @returns {Guide} */
function guideTo({ id }, { anySuit, runs, kingsOnly }) {
  const runsTip = anySuit
    ? "A low card under a higher one of its own suit must be dug out. Start with those columns."
    : "Keep the foundations level. A red Five sent home early may strand both black Fours.";
  return {
    rules: [
      {
        title: "Send all 52 cards home",
        text: `Every card is dealt face up, in eight columns. The four foundations build up in suit
          from Ace to King. You may bring a card back down if you need it.`,
        cards: ["AS", "2S", "3S"],
      },
      {
        title: anySuit ? "Build down in any suit" : "Build down in alternating colours",
        text: `A card goes on one that is a rank higher${anySuit ? ", whatever its suit" : " and of the other colour"}.
          Nothing goes on an Ace.`,
        cards: anySuit ? ["9H", "8D", "7C"] : ["9H", "8S", "7D"],
        lie: "column",
      },
      {
        title: runs ? "Move a card, or a whole run" : "Move one card at a time",
        text: runs
          ? "Cards in sequence at the top of a column move together, however many they are."
          : "Only a column’s top card moves, even when those beneath it are in sequence.",
        cards: runs ? ["QC", "JD", "TS"] : ["JD"],
        lie: "column",
      },
      {
        title: kingsOnly ? "Spaces are for Kings" : "Spaces are your working room",
        text: `An empty column takes ${kingsOnly ? "a King and nothing else" : `any card${runs ? " or run" : ""}`}.`,
        cards: [kingsOnly ? "KH" : "6H"],
      },
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      "Before you move, find the Aces and Twos, and see what lies on them.",
      kingsOnly
        ? "Don’t empty a column unless a King is ready for it. Its last card may be a useful perch."
        : "Empty a short column early, and fill it only when you can see how to get it back.",
      runs ? runsTip : "A long sequence is a trap, since it comes apart only one card at a time.",
    ],
    question: [
      "Is this FreeCell?",
      "The layout is the same, but there are no cells to park cards in. Empty columns are all the room you get.",
    ],
  };
}
