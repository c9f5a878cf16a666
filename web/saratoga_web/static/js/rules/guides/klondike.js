import { t } from "../../lib/words.js";
import { stockRule } from "./common.js";

/** @type {Guide["lesson"]["steps"]} */
const FIRST_STEPS = [
  [
    "AH-F",
    t("The aim is to send every card home, each suit from Ace to King. Tap the Ace of hearts."),
  ],
  [
    "5D-2",
    t(`The card under it turned up. Columns build down, red on black: drag the 5 of diamonds
      onto the 6 of spades.`),
  ],
  [
    "6S-1",
    t("Cards in sequence move together. Take the 6 of spades, with its 5, to the 7 of hearts."),
  ],
];
/** @type {Guide["lesson"]["steps"]} */
const LAST_STEPS = [
  ["6H-3", t("Put the 6 of hearts on the 7 of clubs. That empties its column.")],
  ["KS-2", t("Only a King may fill a space. Move the King of spades there.")],
];
const PARTING =
  t(`Uncover every face-down card, and the game is as good as won. Undo is free, even in a
    race.`);

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "klondike-1",
    deal: 144,
    steps: [
      ...FIRST_STEPS,
      [
        "S",
        t("When you want a new card, tap the stock. You can go through it as often as you like."),
      ],
      [
        "3C-4",
        t(`The turned card is yours to play. Tap the 3 of clubs, and it finds the 4 of
          diamonds by itself.`),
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
        t(`Tap the stock, which turns three cards at a time. You can go through it as often as
          you like.`),
      ],
      [
        "2H-F",
        t(`Only the top one of the three is yours to play. Tap the 2 of hearts, and it goes
          home.`),
      ],
      ...LAST_STEPS,
    ],
    parting: t(`Each card that you take from the waste changes which ones turn up next time round.
        Undo is free, even in a race.`),
  },
];

/** @param {Variant} variant @returns {Guide} */
export function guideTo({ id, draw }) {
  return {
    rules: [
      {
        // Translators: a card is "home" on its foundation. To "build" is to lay cards on each
        // other in order; a "run" is such a sequence; a "space" is an empty column.
        title: t("Send all 52 cards home"),
        text: t(`The four foundations build up in suit, from Ace to King. You may bring a card
          back down if you need it.`),
        cards: ["AH", "2H", "3H"],
      },
      {
        title: t("Build down in alternating colours"),
        text: t(`Red goes on black and black on red, one rank lower. Any face-up card can
          move, and takes along whatever lies on it.`),
        cards: ["9S", "8D", "7C"],
        lie: "column",
      },
      {
        title: t("Uncover the face-down cards"),
        text: t(`Each turns up as soon as nothing lies on it. A column that you empty takes
          only a King, with any cards that are on it.`),
        cards: [null, null, "KD"],
        lie: "column",
      },
      stockRule(draw),
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      t("Given a choice, uncover the column with most face-down cards."),
      t(`An empty column is no use without a King. Before you pick one, see which Queen is
        waiting.`),
      draw === 1
        ? t(`Every stock card comes round again, so take one only when it helps to uncover
          another.`)
        : t(`Each card that you take from the waste changes which of the later ones turn up on
          the next pass.`),
    ],
    question: [
      t("When can I finish the game?"),
      draw === 1
        ? t(`As soon as no column has a face-down card. Nothing can stop you then, so one
          press sends everything home.`)
        : t(`Once no column has a face-down card, and the stock and waste are empty. One press
          then sends everything home.`),
    ],
  };
}
