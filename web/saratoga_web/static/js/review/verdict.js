// What a review found, in words. Moves are numbered as in the replay, undone ones included.
import { resultTime } from "../lib/format.js";
import { t } from "../lib/words.js";

/**
 * @typedef {"winnable" | "unknown" | "lost"} Outlook
 * @typedef {import("../watch/recording.js").Recording} Recording
 */

/** @type {Record<Outlook, string>} */
// Translators: whether a position could still be won.
export const OUTLOOKS = { winnable: t("Winnable"), unknown: t("Not known"), lost: t("Lost") };

/** @param {Review} review @param {number} depth moves along the line @returns {Outlook} */
export function outlookAt({ winnable_until, lost_from }, depth) {
  if (winnable_until !== null && depth <= winnable_until) return "winnable";
  return lost_from !== null && depth >= lost_from ? "lost" : "unknown";
}

/** The move that led to a position on the line, or 0 for the deal.
 * @param {Recording} recording @param {number} depth */
export const moveNumber = ({ line }, depth) => (depth ? line[depth - 1] + 1 : 0);

/** The moves of the win that come before its key move. @param {Review} review */
export const leadUp = ({ win, key_move }) => win.slice(0, key_move ? win.indexOf(key_move) : 0);

/** @param {Rules} rules @param {Review} review @param {string} keyMove */
function betterInWords(rules, review, keyMove) {
  const before = leadUp(review);
  const cardMoves = before.filter((move) => move !== "S");
  const turns = before.length - cardMoves.length;
  const said = [t("This would have kept the win: {move}", { move: rules.describeMove(keyMove) })];
  if (cardMoves.length > 2) {
    said.push(
      t("It comes after {count, plural, one {# other move} other {# other moves}}.", {
        count: before.length,
      }),
    );
  } else {
    // Translators: move is a whole sentence that describes a move.
    for (const move of cardMoves)
      said.push(t("Before it: {move}", { move: rules.describeMove(move) }));
    if (turns)
      said.push(
        t("It comes after {count, plural, one {# turn} other {# turns}} of the stock.", {
          count: turns,
        }),
      );
  }
  return said.join(" ");
}

/** @param {Review} review @param {Recording} recording
 * @returns {[headline: string, explanation: string]} */
export function verdict(review, recording) {
  const { line, winnable_until: until, lost_from: lost, key_move: keyMove } = review;
  const { time_ms } = recording.runner;

  if (time_ms !== null) {
    return [
      t("Won in {time}", { time: resultTime(time_ms) }),
      t("No move that was kept threw the win away."),
    ];
  }
  if (lost === 0) {
    return [t("This deal could not be won"), t("The solver tried every line from the first move.")];
  }
  if (until === line.length) {
    return [t("It could still be won"), t("The game ended with a win still on the table.")];
  }
  if (until !== null && keyMove) {
    const played = t("Played: {move}", { move: recording.rules.describeMove(line[until]) });
    const moves = `${played} ${betterInWords(recording.rules, review, keyMove)}`;
    const number = recording.line[until] + 1;
    if (review.mistake)
      return [
        t("Move {number} was the mistake", { number }),
        `${moves} ${t("No unseen card was needed to find it.")}`,
      ];
    if (review.mistake === null) {
      return [
        t("Move {number} lost the game", { number }),
        `${moves} ${t("Whether that could be seen is not known.")}`,
      ];
    }
    const excuse = t("It could not have been known: the hint, which cannot peek, loses here too.");
    return [t("Move {number} was bad luck", { number }), `${moves} ${excuse}`];
  }
  const proof =
    lost === null
      ? t("It could not prove any position lost.")
      : t("It proved that none was left after move {number}.", {
          number: moveNumber(recording, lost),
        });
  if (until === null)
    return [t("No win was found"), `${t("The solver found none from the deal.")} ${proof}`];
  return [
    t("Winnable as far as {move, plural, =0 {the deal} other {move #}}", {
      move: moveNumber(recording, until),
    }),
    `${t("The solver found no win after that.")} ${proof}`,
  ];
}
