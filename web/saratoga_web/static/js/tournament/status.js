// Where a tournament stands and what comes next, for its own page and its screen.
import { duration } from "../lib/format.js";
import { timeUntil } from "./words.js";

export const ON_TRUST = `With no delay, a player can open the screen and follow the others’ moves as
  they are made.`;

/** @type {Record<string, string>} */
export const ENDINGS = {
  finished: "Finished, with no champion",
  cancelled: "Cancelled by the organiser",
  too_few: "Cancelled: fewer than two players had joined",
  abandoned: "Ended: no organiser came to run it",
  overdue: "Called off: the server was down when it should have been played",
};

/** @param {Pick<Tournament, "time_limit_s" | "grace_s">} terms */
function lengthOf({ time_limit_s: limit, grace_s: grace }) {
  return `${duration(limit)}${grace ? `, or ${duration(grace)} after the first win` : ""}`;
}

/** A round that is being played keeps the terms that it was dealt under.
 * @param {Tournament} tournament */
export function rulesInWords(tournament) {
  const { format, latest_round: round, next_game } = tournament;
  const usual = lengthOf(tournament);
  const present = round && !round.over ? lengthOf(round) : usual;
  return [
    "Everyone gets the same cards at the same moment. Each deal can be won. No hints.",
    present === usual
      ? `A round lasts ${usual}.`
      : `This round lasts ${present}.${next_game ? ` Later ones last ${usual}.` : ""}`,
    "You score a point for each player you beat, and one for clearing the board.",
    format === "knockout"
      ? "After each round the lower half is out, with anyone who made no move, until one is left."
      : "The most points win. Ties go to more rounds won, then to less time.",
  ];
}

/** Whether a newcomer could still be dealt in. @param {Tournament} tournament */
export const takesEntries = ({ state, format, next_game }) =>
  state === "waiting" || (format === "points" && next_game !== null);

/** The number of the next round to be dealt. @param {Tournament} tournament */
export const nextRound = ({ round, latest_round }) => round + (latest_round?.interrupted ? 0 : 1);

/** For the next round to be dealt. @param {Tournament} tournament */
export const playersNeeded = ({ state, format }) =>
  state === "waiting" || format === "knockout" ? 2 : 1;

/** @param {Tournament} tournament */
export const lacksPlayers = (tournament) => tournament.remaining < playersNeeded(tournament);

/** Why a round is played twice, if the latest is. @param {Tournament} tournament */
export function outageNote({ round, latest_round: latest, state }) {
  const cause = `The server was down during round ${round}`;
  if (state === "over") return latest?.interrupted && `${cause}, so it was not scored.`;
  if (latest?.interrupted) return `${cause}. It scores nothing, and is replayed on new cards.`;
  return latest?.replay && !latest.over && `${cause}, so this is its replay, on new cards.`;
}

/** What the table is in order of. @param {Tournament} tournament */
export const orderInWords = ({ format }) =>
  `Ranked by ${format === "knockout" ? "rounds survived, then " : ""}points`;

/**
 * What comes next, as a caption and perhaps the time until then.
 * @param {Tournament} tournament @param {number} now @returns {[string, string?]}
 */
export function upNext(tournament, now) {
  const { state, ending, paused, round, latest_round: latest, next_round_at: at } = tournament;
  const undecided = ending === "finished" && tournament.standings.some((row) => row.held);
  if (ending) return [undecided ? "Finished, but a win is held for review" : ENDINGS[ending]];
  if (latest && !latest.over) {
    if (now < latest.starts_at)
      return [`Round ${round} starts in`, timeUntil(latest.starts_at, now)];
    return [`Round ${round} ends within`, timeUntil(latest.ends_at, now)];
  }
  if (paused) return ["Paused by the organiser"];
  if (at === null) return ["Waiting for the organiser to start"];
  if (at <= now) return ["Shuffling…"];
  const time = timeUntil(at, now);
  if (state === "waiting") return ["Starts in", time];
  if (lacksPlayers(tournament)) return ["Too few players are left, so it ends in", time];
  return [`Round ${nextRound(tournament)}${latest?.interrupted ? " again" : ""} in`, time];
}
