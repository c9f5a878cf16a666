// What a review found, in words. Moves are numbered as in the replay, undone ones included.
import { plural, resultTime } from "../lib/format.js";

/**
 * @typedef {"winnable" | "unknown" | "lost"} Outlook
 * @typedef {import("../watch/recording.js").Recording} Recording
 */

/** @type {Record<Outlook, string>} */
export const OUTLOOKS = { winnable: "Winnable", unknown: "Not known", lost: "Lost" };

/** @param {Review} review @param {number} depth moves along the line @returns {Outlook} */
export function outlookAt({ winnable_until, lost_from }, depth) {
  if (winnable_until !== null && depth <= winnable_until) return "winnable";
  return lost_from !== null && depth >= lost_from ? "lost" : "unknown";
}

/** A position on the line, by name. @param {Recording} recording @param {number} depth */
export const positionName = ({ line }, depth) =>
  depth ? `move ${line[depth - 1] + 1}` : "the deal";

/** The moves of the win that come before its key move. @param {Review} review */
export const leadUp = ({ win, key_move }) => win.slice(0, key_move ? win.indexOf(key_move) : 0);

/** @param {Rules} rules @param {Review} review @param {string} keyMove */
function betterInWords(rules, review, keyMove) {
  const before = leadUp(review);
  const cardMoves = before.filter((move) => move !== "S");
  const turns = before.length - cardMoves.length;
  const first = [
    ...cardMoves.map((move) => rules.describeMove(move).slice(0, -1)),
    turns > 0 && `${plural(turns, "turn")} of the stock`,
  ].filter(Boolean);
  const move = rules.describeMove(keyMove);
  if (!first.length) return move;
  const after = cardMoves.length > 2 ? plural(before.length, "other move") : first.join(" and ");
  return `${move.slice(0, -1)}, after ${after}.`;
}

/** @param {Review} review @param {Recording} recording
 * @returns {[headline: string, explanation: string]} */
export function verdict(review, recording) {
  const { line, winnable_until: until, lost_from: lost, key_move: keyMove } = review;
  const { time_ms } = recording.runner;
  /** @param {number} depth */
  const at = (depth) => positionName(recording, depth);
  if (time_ms !== null) {
    return [`Won in ${resultTime(time_ms)}`, "No move that was kept threw the win away."];
  }
  if (lost === 0) {
    return ["This deal could not be won", "The solver tried every line from the first move."];
  }
  if (until === line.length) {
    return ["It could still be won", "The game ended with a win still on the table."];
  }
  if (until !== null && keyMove) {
    const played = recording.rules.describeMove(line[until]);
    const moves = `Played: ${played} This would have kept the win: ${betterInWords(recording.rules, review, keyMove)}`;
    const number = recording.line[until] + 1;
    if (review.mistake)
      return [`Move ${number} was the mistake`, `${moves} No unseen card was needed to find it.`];
    if (review.mistake === null) {
      return [`Move ${number} lost the game`, `${moves} Whether that could be seen is not known.`];
    }
    const excuse = "It could not have been known: the hint, which cannot peek, loses here too.";
    return [`Move ${number} was bad luck`, `${moves} ${excuse}`];
  }
  const proof =
    lost === null
      ? "It could not prove any position lost."
      : `It proved that none was left after ${at(lost)}.`;
  if (until === null) return ["No win was found", `The solver found none from the deal. ${proof}`];
  return [`Winnable as far as ${at(until)}`, `The solver found no win after that. ${proof}`];
}
