import { t } from "../../lib/words.js";
import { stockRule } from "./common.js";

const PARTING =
  t(`No column hides a card, as Klondike’s do. It is the reserve that holds you up, so play
    from it whenever you can.`);

/** @type {Guide["lesson"][]} */
const LESSONS = [
  {
    game: "canfield-1",
    deal: 46603,
    steps: [
      [
        "9C-F",
        t(`Unlike Klondike, suits don’t start from the Ace. This deal’s base is 9, so tap the
          9 of clubs.`),
      ],
      [
        "QC-3",
        t(`That came from the reserve, the pile to get rid of. Now drag the Queen of clubs
          onto the King of hearts.`),
      ],
      [
        "KH-2",
        t(`The reserve filled the space. Ranks go round here: put the King of hearts on the
          Ace of spades.`),
      ],
      [
        "AS-1",
        t(`Move one card or a whole column, never a part. Take the Ace of spades, with its
          cards, to the 2 of diamonds.`),
      ],
      ["S", t("Tap the stock for a new card. You can go through it as often as you like.")],
      [
        "9S-F",
        t(`The 9 of spades starts another foundation. Each runs up to the King, and on from
          Ace to 8.`),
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
        t(`Unlike Klondike, suits don’t start from the Ace. This deal’s base is 9, so tap the
          9 of diamonds.`),
      ],
      [
        "2H-3",
        t(`That came from the reserve, the pile to get rid of. Now drag the 2 of hearts onto
          the 3 of clubs.`),
      ],
      [
        "KD-4",
        t(`The reserve filled the space. Ranks go round here: put the King of diamonds on the
          Ace of spades.`),
      ],
      [
        "AS-3",
        t(`Move one card or a whole column, never a part. Take the Ace of spades, with its
          King, to the 2 of hearts.`),
      ],
      ["S", t("Tap the stock. It turns three cards at a time, and the top one is yours to play.")],
      [
        "9C-F",
        t(`The 9 of clubs starts another foundation. Each runs up to the King, and on from Ace
          to 8.`),
      ],
    ],
    parting: PARTING,
  },
];

/** @param {Variant} variant @returns {Guide} */
export function guideTo({ id, draw }) {
  return {
    rules: [
      {
        title: t("Send all 52 cards home"),
        text: t(`The four foundations build up in suit. They start from the base rank, which
          is dealt at random, and run on from King to Ace. A card that is home stays there.`),
        cards: ["QH", "KH", "AH"],
      },
      {
        title: t("Build down in alternating colours"),
        text: t(`Red goes on black and black on red, and a King goes on an Ace. Move a
          column’s top card, or the whole column at once, but never a part of it.`),
        cards: ["2S", "AD", "KC"],
        lie: "column",
      },
      {
        title: t("Work through the reserve"),
        text: t(`Only the top one of its 13 cards can be played. It drops into any column that
          you empty. Once the reserve is gone, a space takes any card that can move.`),
        cards: [null, null, "8D"],
      },
      stockRule(draw),
    ],
    lesson: LESSONS.filter(({ game }) => game === id)[0],
    tips: [
      t("Play from the reserve whenever you can. Most lost games end with cards still in it."),
      t("Moving a whole column onto another makes a space, and so frees a reserve card."),
      draw === 1
        ? t(`Every stock card comes round again, so leave one in the waste until it helps the
          reserve.`)
        : t(`Go once through the stock to learn its order. Each card that you take changes
          which of the later ones turn up.`),
    ],
    question: [
      t("Why won’t my Ace go home?"),
      t(`Foundations start from this deal’s base rank, which is printed on the empty ones. An
        Ace waits for its King, unless Ace is the base.`),
    ],
    origins: t(`The game was known in England by 1891 as Demon Patience, and is still called
      Demon there. Its American name is Richard Canfield’s, who owned a gambling club at
      Saratoga Springs in the 1890s. As the story goes, he sold you the pack and paid you back
      for each card that you got home. This site is named after the town.`),
  };
}
