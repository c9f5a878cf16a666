import { t } from "../lib/words.js";

const DRAGGING =
  t(`Drag it, or tap it to make its best move. You can also play by keyboard: press ? at the
    table.`);
const FURTHEST = {
  home: t(`Whoever has most cards home. Resigning keeps your count, so there is no need to wait
    for the clock.`),
  cleared: t(`Whoever has cleared most of its 28 cards. Resigning keeps your count, so there is no
      need to wait for the clock.`),
};

/** @param {Rules} rules @returns {[question: string, answer: string][]} */
export const questionsOn = ({ guide, homeWord }) => [
  guide.question,
  [
    t("Can every deal be won?"),
    t(`Not every shuffle can, but every deal that we pick has been won by our solver. If you
      choose a number yourself, the table tells you when no win is known.`),
  ],
  [t("How do I move a card?"), guide.handling ?? DRAGGING],
  [
    t("Does undo cost anything?"),
    t(`Only time. Undo as far back as you like, even in a race. Each undo counts as a move,
      which matters only in a dead heat on the leaderboard.`),
  ],
  [
    t("Does the hint know the hidden cards?"),
    t("No. It sees only what you have been shown, so it is good advice but no promise of a win."),
  ],
  [t("Who wins if nobody clears the table?"), FURTHEST[homeWord]],
];
