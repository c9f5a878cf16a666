import { t } from "../../lib/words.js";

/** @type {Guide} */
export const GUIDE = {
  rules: [
    {
      title: t("Clear the pyramid"),
      text: t(`Its 28 cards are all face up. One is free to play once both of those that lie
        on it have gone.`),
      cards: ["4C", "9H"],
      lie: "column",
    },
    {
      title: t("Remove pairs that make 13"),
      text: t("Suits do not matter. An Ace counts 1, a Jack 11 and a Queen 12."),
      cards: ["6S", "7H"],
    },
    { title: t("A King leaves alone"), text: t("It counts 13 by itself."), cards: ["KD"] },
    {
      title: t("Go through the stock three times at most"),
      text: t(`The top cards of the stock and the waste are both in play, even with each
        other. The arrow moves the stock’s card to the waste, and turns the waste over twice
        in a game.`),
      cards: ["JC", "2D"],
    },
  ],
  handling: t(`Tap a card and then its partner, or drag one onto the other. Tap it again to change
      your mind. You can also play by keyboard: press ? at the table.`),
  lesson: {
    game: "pyramid",
    deal: 1145,
    steps: [
      [
        "5D-8S",
        t(`Clear the pyramid in pairs that add up to 13. Tap the 5 of diamonds, then the 8 of
          spades.`),
      ],
      ["KH-F", t("A King is 13 by itself. Tap the King of hearts.")],
      [
        "3S-TS",
        t(`Only cards with nothing on them can be played. Drag the 3 of spades onto the 10 of
          spades.`),
      ],
      [
        "5S-8H",
        t("The stock’s top card is in play too. Pair its 5 of spades with the 8 of hearts."),
      ],
      ["S", t("Nothing else makes 13. Tap the arrow, which moves the stock’s card to the waste.")],
      [
        "4C-9D",
        t("The waste’s top card stays in play. Pair its 9 of diamonds with the 4 of clubs."),
      ],
    ],
    parting:
      t(`An Ace counts 1, a Jack 11 and a Queen 12. You can turn the waste over twice. Undo is
        free, even in a race.`),
  },
  tips: [
    t("Pair two cards of the pyramid before you spend one of the stock’s."),
    t("Given a choice of partner, take the one that frees more cards."),
    t("If all of a card’s other partners lie under it, save the last free one for it."),
  ],
  question: [
    t("Must I clear the stock too?"),
    t("No. You win as soon as the pyramid is gone, whatever is left in the stock and the waste."),
  ],
};
