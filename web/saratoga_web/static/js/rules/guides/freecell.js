import { t } from "../../lib/words.js";

/** @type {Guide["lesson"]} */
const LESSON = {
  game: "freecell",
  deal: 31,
  steps: [
    [
      "AD-F",
      t(`The aim is to send every card home, each suit from Ace to King. Tap the Ace of
        diamonds.`),
    ],
    [
      "TD-2",
      t("Columns build down, red on black. Drag the 10 of diamonds onto the Jack of clubs."),
    ],
    [
      "6C-A",
      t(`An Ace lies under the 6 of clubs. Park the 6 in a cell: each of the four holds one
        card.`),
    ],
    ["AS-F", t("Now the Ace of spades is free. Send it home.")],
    [
      "JC-3",
      t(`A run can be one card longer than your free cells. Take the Jack of clubs, with its
        10, to the Queen of diamonds.`),
    ],
    ["6C-1", t("Empty a cell as soon as you can. The 6 of clubs fits on the 7 of hearts.")],
    ["AH-F", t("And there is the Ace of hearts. Send it home.")],
  ],
  parting: t(`Nothing is hidden, and nearly every deal can be won. Keep your cells free, and look
      before you park.`),
};

/** @type {Guide} */
export const GUIDE = {
  rules: [
    {
      title: t("Send all 52 cards home"),
      text: t(`Every card is dealt face up, in eight columns. The four foundations build up in
        suit from Ace to King, and a card that is home stays there.`),
      cards: ["AC", "2C", "3C"],
    },
    {
      title: t("Build down in alternating colours"),
      text: t(`Red goes on black and black on red, one rank lower. An empty column takes any
        card or run.`),
      cards: ["JH", "TS", "9D"],
      lie: "column",
    },
    {
      title: t("Park cards in the cells"),
      text: t(`Each of the four cells holds any one card, until you move it to a column or
        send it home.`),
      cards: ["KS"],
    },
    {
      title: t("Runs need room"),
      text: t(`A run can be one card longer than the number of free cells. Each empty column,
        other than the one that it goes to, doubles that.`),
      cards: ["6C", "5H", "4S"],
      lie: "column",
    },
  ],
  lesson: LESSON,
  tips: [
    t("See where the Aces and Twos are buried before you touch a card."),
    t("Fill a cell only when you can see how its card will get out again."),
    t("An empty column is worth more than a cell: it doubles the run that you can move."),
  ],
  question: [
    t("Are these the deal numbers that I know?"),
    t(`Yes. Numbers 1 to 1,000,000 give the same cards as Microsoft FreeCell, so #617 is as
      hard as you remember and #11982 still cannot be won.`),
  ],
};
