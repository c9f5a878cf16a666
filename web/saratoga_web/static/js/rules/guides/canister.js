import { t } from "../../lib/words.js";

const PARTING =
  t(`Everything is in sight from the start, so look for the buried Aces and Twos before you
    move.`);

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "canister",
    deal: 40089,
    steps: [
      [
        "AH-F",
        t(`The aim is to send every card home, each suit from Ace to King. Tap the Ace of
          hearts.`),
      ],
      [
        "5C-2",
        t(`Columns build down, and here colour doesn’t matter. Drag the 5 of clubs onto the 6
          of spades.`),
      ],
      [
        "9S-5",
        t(`Cards in sequence move together. Take the 9 of spades, with its 8, to the 10 of
          spades.`),
      ],
      ["AS-F", t("That dug out the Ace of spades. Send it home.")],
      [
        "4C-2",
        t(`There is no stock and no cell, so a space is precious. Put the 4 of clubs on the 5
          of clubs to make one.`),
      ],
      [
        "JC-6",
        t(`A space takes any card or run. Move the Jack of clubs there, to get at the cards
          beneath.`),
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
        t(`The aim is to send every card home, each suit from Ace to King. Tap the Ace of
          hearts.`),
      ],
      [
        "QD-5",
        t(`Cards in sequence move together. Take the Queen of diamonds, with its Jack, to the
          King of spades.`),
      ],
      ["AD-F", t("That dug out the Ace of diamonds. Send it home.")],
      [
        "9C-1",
        t(`Columns build down in alternating colours. Drag the 9 of clubs onto the 10 of
          diamonds.`),
      ],
      [
        "JH-6",
        t(`With no stock and no cell, a space is precious. Put the Jack of hearts on the Queen
          of spades to make one.`),
      ],
      [
        "8H-8",
        t(`A space takes any card or run. Move the 8 of hearts there, to get at the cards
          beneath.`),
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
        t(`The aim is to send every card home, each suit from Ace to King. Tap the Ace of
          clubs.`),
      ],
      [
        "3H-1",
        t(`Columns build down in alternating colours. Drag the 3 of hearts onto the 4 of
          spades.`),
      ],
      [
        "7C-2",
        t(`Only one card moves at a time, even from a sequence. Put the 7 of clubs on the 8 of
          diamonds.`),
      ],
      [
        "6S-5",
        t(`There is no stock and no cell, so work towards a space. Put the 6 of spades on the
          7 of diamonds.`),
      ],
      ["5C-4", t("Two cards to go. The 5 of clubs fits on the 6 of diamonds.")],
      ["4H-4", t("Put the 4 of hearts on the 5 of clubs, and its column is empty.")],
      [
        "5D-6",
        t(`A space takes any one card. Move the 5 of diamonds there, to get at the cards
          beneath.`),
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
        t(`Columns build down in alternating colours. Drag the 8 of spades onto the 9 of
          hearts.`),
      ],
      [
        "3D-4",
        t(`Only one card moves at a time, even from a sequence. Put the 3 of diamonds on the 4
          of clubs.`),
      ],
      [
        "AS-F",
        t(`The aim is to send every card home, each suit from Ace to King. Tap the Ace of
          spades.`),
      ],
      ["2S-F", t("The 2 of spades can follow it home.")],
      ["AH-F", t("Send the Ace of hearts home too, which uncovers a 4.")],
      [
        "3C-8",
        t(`There is no stock and no cell, so room is scarce. Put the 3 of clubs on the 4 of
          hearts.`),
      ],
      ["2H-8", t("Put the 2 of hearts on the 3 of clubs, and its column is empty.")],
      ["KD-7", t("Only a King may fill a space. Move the King of diamonds there.")],
    ],
    parting: PARTING,
  },
];

/** @param {Variant} variant @param {import("../families/canister.js").Options} options @returns {Guide} */
export function guideTo({ id }, { anySuit, runs, kingsOnly }) {
  const spaces = runs
    ? t("An empty column takes any card or run.")
    : t("An empty column takes any card.");
  const runsTip = anySuit
    ? t("A low card under a higher one of its own suit must be dug out. Start with those columns.")
    : t("Keep the foundations level. A red Five sent home early may strand both black Fours.");
  return {
    rules: [
      {
        title: t("Send all 52 cards home"),
        text: t(`Every card is dealt face up, in eight columns. The four foundations build up
          in suit from Ace to King. You may bring a card back down if you need it.`),
        cards: ["AS", "2S", "3S"],
      },
      {
        title: anySuit ? t("Build down in any suit") : t("Build down in alternating colours"),
        text: anySuit
          ? t(`A card goes on one that is a rank higher, whatever its suit. Nothing goes on an
            Ace.`)
          : t(`A card goes on one that is a rank higher and of the other colour. Nothing goes
            on an Ace.`),
        cards: anySuit ? ["9H", "8D", "7C"] : ["9H", "8S", "7D"],
        lie: "column",
      },
      {
        title: runs ? t("Move a card, or a whole run") : t("Move one card at a time"),
        text: runs
          ? t("Cards in sequence at the top of a column move together, however many they are.")
          : t("Only a column’s top card moves, even when those beneath it are in sequence."),
        cards: runs ? ["QC", "JD", "TS"] : ["JD"],
        lie: "column",
      },
      {
        title: kingsOnly ? t("Spaces are for Kings") : t("Spaces are your working room"),
        text: kingsOnly ? t("An empty column takes a King and nothing else.") : spaces,
        cards: [kingsOnly ? "KH" : "6H"],
      },
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      t("Before you move, find the Aces and Twos, and see what lies on them."),
      kingsOnly
        ? t(`Don’t empty a column unless a King is ready for it. Its last card may be a useful
          perch.`)
        : t("Empty a short column early, and fill it only when you can see how to get it back."),
      runs
        ? runsTip
        : t("A long sequence is a trap, since it comes apart only one card at a time."),
    ],
    question: [
      t("Is this FreeCell?"),
      t(`The layout is the same, but there are no cells to park cards in. Empty columns are
        all the room you get.`),
    ],
  };
}
