import { t } from "../../lib/words.js";

/** @type {Guide} */
export const GUIDE = {
  rules: [
    {
      title: t("Clear the three peaks"),
      text: t(`They hold 28 cards, and only the bottom row starts face up. A card turns up
        once both of those that lie on it have gone.`),
      cards: [null, "8D"],
      lie: "column",
    },
    {
      title: t("Play one rank higher or lower"),
      text: t(`Take any face-up card that is next in rank to the top of the waste, whatever
        its suit. It becomes the new top, so one card leads to another.`),
      cards: ["6S", "7H", "6D"],
    },
    {
      title: t("King and Ace are neighbours"),
      text: t("Ranks go round: an Ace can be played on a King, and a King on an Ace."),
      cards: ["KC", "AD", "2S"],
    },
    {
      title: t("Turn the stock when you must"),
      text: t("It has 23 cards, turned one at a time. There is no second pass."),
      cards: [null, "5C"],
    },
  ],
  handling: t(`Tap a card to play it, and tap the stock to turn it. You can also play by keyboard:
      press ? at the table.`),
  lesson: {
    game: "tripeaks",
    deal: 2507,
    steps: [
      [
        "TH-W",
        t(`Clear the peaks by playing one rank above or below the waste’s 9. Tap the 10 of
          hearts.`),
      ],
      [
        "9S-W",
        t("Now the 10 is on top. Go up or down as you please, in any suit: tap the 9 of spades."),
      ],
      [
        "TC-W",
        t("A card turns up when nothing lies on it. Keep the chain going with the 10 of clubs."),
      ],
      [
        "S",
        t(`Nothing is next to a 10, so tap the stock for a new card. You go through it only
          once.`),
      ],
      ["AC-W", t("An Ace is one below a 2. Tap the Ace of clubs.")],
      ["KD-W", t("Ranks go round, so a King is next to an Ace. Tap the King of diamonds.")],
    ],
    parting:
      t(`Long chains save the stock, and the stock is all that you have. Undo is free, even in
        a race.`),
  },
  tips: [
    t("When two cards fit, follow each chain in your head and take the longer."),
    t("Prefer the card that turns up others: each one is another chance to go on."),
    t("Look along the whole row before you turn the stock. Its cards never come back."),
  ],
  question: [
    t("Must I use up the stock?"),
    t("No. You win as soon as the peaks are gone, however many cards the stock has left."),
  ],
};
