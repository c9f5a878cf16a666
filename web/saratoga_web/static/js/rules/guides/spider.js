import { t } from "../../lib/words.js";

const DEAL_STEP =
  t(`When you have no good move, tap the stock. It deals a card onto every column, five times
    in a game.`);
const PARTING =
  t(`Build a run from King to Ace in one suit, and it goes home by itself. Eight of them win.
    Undo is free, even in a race.`);

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "spider-1",
    deal: 5,
    steps: [
      [
        "5S@3-7",
        t(`The aim is to build runs from King down to Ace. Tap the 5 of spades, and it finds
          the 6 of spades.`),
      ],
      [
        "6S@7-5",
        t("A run moves together. Drag the 6 of spades, with its 5, onto the 7 of spades."),
      ],
      [
        "QS@8-6",
        t("Each card that you uncover turns up. Put the Queen of spades on the King of spades."),
      ],
      ["S", DEAL_STEP],
    ],
    parting: PARTING,
  },
  {
    game: "spider-2",
    deal: 1000018,
    steps: [
      [
        "6H@1-7",
        t(`The aim is to build runs from King down to Ace. Tap the 6 of hearts, and it finds
          the 7 of hearts.`),
      ],
      [
        "7H@7-1",
        t(`A run in one suit moves together. Drag the 7 of hearts, with its 6, onto the 8 of
          hearts.`),
      ],
      [
        "TS@4-9",
        t(`Suits may mix, but then cannot move together. Put the 10 of spades on the Jack of
          hearts.`),
      ],
      ["S", DEAL_STEP],
    ],
    parting: PARTING,
  },
];

/** @param {string} id @param {boolean} twoSuits @returns {Guide} */
export function guideTo(id, twoSuits) {
  return {
    rules: [
      {
        title: t("Send eight runs home"),
        text: twoSuits
          ? t(`There are 104 cards, half of them hearts and half spades. A run from King down
            to Ace in one suit goes home by itself.`)
          : t(`There are 104 cards, all of them spades. A run from King down to Ace in one
            suit goes home by itself.`),
        cards: ["KS", "QS", "JS"],
        lie: "column",
      },
      {
        title: twoSuits ? t("Build down in any suit") : t("Build down"),
        text: t(`A card goes on one that is a rank higher, and an empty column takes anything.
          A face-down card turns up as soon as nothing lies on it.`),
        cards: [null, "9S", twoSuits ? "8H" : "8S"],
        lie: "column",
      },
      {
        title: twoSuits ? t("Only a run in one suit moves together") : t("A run moves together"),
        text: t("Cards that cannot move yet are shaded, so the bright ones are yours to pick up."),
        cards: twoSuits ? ["6H", "5H", "4H"] : ["6S", "5S", "4S"],
        lie: "column",
      },
      {
        title: t("Deal a row from the stock"),
        text: t(`Each of its five deals puts a card on every column. Fill any empty column
          first, unless fewer than ten cards are on the table.`),
        cards: [null, null],
      },
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      t("Empty a column as early as you can: it is the room in which you sort the others."),
      twoSuits
        ? t(`Build in suit when you can. If you must mix, do it on high cards, which can take
          more.`)
        : t("Given a choice, move the higher card first. The lower one can often follow it."),
      t("Tidy your runs before you deal, because the new row will cover every one of them."),
    ],
    question: [
      t("Why can’t I deal?"),
      t(`Every column needs a card first. Move one into each empty column, even if that breaks
        a run.`),
    ],
  };
}
