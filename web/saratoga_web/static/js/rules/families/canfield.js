import { coloursDiffer, rankOf, SUITS } from "../cards.js";
import { ALTERNATING, stockRule } from "../common.js";
import { playsOut } from "../foundations/moves.js";
import { withFoundations } from "../foundations/rules.js";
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

const PARTING =
  "No column hides a card, as Klondike’s do. It is the reserve that holds you up, so play from it whenever you can.";

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "canfield-1",
    deal: 46603,
    steps: [
      [
        "9C-F",
        "Unlike Klondike, suits don’t start from the Ace. This deal’s base is 9, so tap the 9 of clubs.",
      ],
      [
        "QC-3",
        "That came from the reserve, the pile to get rid of. Now drag the Queen of clubs onto the King of hearts.",
      ],
      [
        "KH-2",
        "The reserve filled the space. Ranks go round here: put the King of hearts on the Ace of spades.",
      ],
      [
        "AS-1",
        "Move one card or a whole column, never a part. Take the Ace of spades, with its cards, to the 2 of diamonds.",
      ],
      ["S", "Tap the stock for a new card. You can go through it as often as you like."],
      [
        "9S-F",
        "The 9 of spades starts another foundation. Each runs up to the King, and on from Ace to 8.",
      ],
    ],
    parting: PARTING,
  },
  {
    game: "canfield-3",
    deal: 295293,
    steps: [
      [
        "9D-F",
        "Unlike Klondike, suits don’t start from the Ace. This deal’s base is 9, so tap the 9 of diamonds.",
      ],
      [
        "2H-3",
        "That came from the reserve, the pile to get rid of. Now drag the 2 of hearts onto the 3 of clubs.",
      ],
      [
        "KD-4",
        "The reserve filled the space. Ranks go round here: put the King of diamonds on the Ace of spades.",
      ],
      [
        "AS-3",
        "Move one card or a whole column, never a part. Take the Ace of spades, with its King, to the 2 of hearts.",
      ],
      ["S", "Tap the stock. It turns three cards at a time, and the top one is yours to play."],
      [
        "9C-F",
        "The 9 of clubs starts another foundation. Each runs up to the King, and on from Ace to 8.",
      ],
    ],
    parting: PARTING,
  },
];

/** @param {Variant} variant @returns {Guide} */
function guideTo({ id, draw }) {
  return {
    rules: [
      {
        title: "Send all 52 cards home",
        text: `The four foundations build up in suit. They start from the base rank, which is dealt
          at random, and run on from King to Ace. A card that is home stays there.`,
        cards: ["QH", "KH", "AH"],
      },
      {
        title: "Build down in alternating colours",
        text: `Red goes on black and black on red, and a King goes on an Ace. Move a column’s top
          card, or the whole column at once, but never a part of it.`,
        cards: ["2S", "AD", "KC"],
        lie: "column",
      },
      {
        title: "Work through the reserve",
        text: `Only the top one of its 13 cards can be played. It drops into any column that you
          empty. Once the reserve is gone, a space takes any card that can move.`,
        cards: [null, null, "8D"],
      },
      stockRule(draw),
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      "Play from the reserve whenever you can. Most lost games end with cards still in it.",
      "Moving a whole column onto another makes a space, and so frees a reserve card.",
      draw === 1
        ? "Every stock card comes round again, so leave one in the waste until it helps the reserve."
        : "Go once through the stock to learn its order. Each card that you take changes which of the later ones turn up.",
    ],
    question: [
      "Why won’t my Ace go home?",
      "Foundations start from this deal’s base rank, which is printed on the empty ones. An Ace waits for its King, unless Ace is the base.",
    ],
    origins: `The game was known in England by 1891 as Demon Patience, and is still called Demon
      there. Its American name is Richard Canfield’s, who owned a gambling club at Saratoga Springs
      in the 1890s. As the story goes, he sold you the pack and paid you back for each card that
      you got home. This site is named after the town.`,
  };
}
