// Where a tournament stands and what comes next, for its own page and its screen.

import { duration } from "../lib/format.js";
import { t } from "../lib/words.js";
import { timeUntil } from "./words.js";

export const ON_TRUST =
  t(`With no delay, a player can open the screen and follow the others’ moves as
  they are made.`);

/** @param {Terms} terms */
export const isOnTrust = ({ spectator_delay_s, scores_only }) => !spectator_delay_s && !scores_only;

/** @type {Record<string, string>} */
export const ENDINGS = {
  finished: t("Finished, with no champion"),
  cancelled: t("Cancelled by the organiser"),
  too_few: t("Cancelled: fewer than two players had joined"),
  abandoned: t("Ended: no organiser came to run it"),
  overdue: t("Called off: the server was down when it should have been played"),
};

/** Whether a newcomer could still be dealt in. @param {Tournament} tournament */
export const takesEntries = ({ state, format, next_game }) =>
  state === "waiting" || (format !== "knockout" && next_game !== null);

/** Whether a scored round counts for nothing. @param {Tournament} tournament @param {number} round */
export const isVoid = ({ voided }, round) =>
  voided.some((each) => each.round === round && !each.replayed);

/** The number of the next round to be dealt. @param {Tournament} tournament */
export const nextRound = ({ round, latest_round }) => round + (latest_round?.interrupted ? 0 : 1);

/** For the next round to be dealt. @param {Tournament} tournament */
export const playersNeeded = ({ state, format }) =>
  state === "waiting" || format === "knockout" ? 2 : 1;

/** @param {Tournament} tournament */
export const lacksPlayers = (tournament) => tournament.remaining < playersNeeded(tournament);

/** Why a round is played twice, if the latest is. @param {Tournament} tournament */
export function outageNote({ round, latest_round: latest, state, voided }) {
  if (!latest) return false;
  const stopped = voided.some((each) => each.round === round && each.replayed);
  const cause = (latest.interrupted ? latest.voided : stopped)
    ? t("An organiser voided round {round}.", { round })
    : t("The server was down during round {round}.", { round });
  if (state === "over") return latest.interrupted && `${cause} ${t("It was not scored.")}`;
  if (latest.interrupted)
    return `${cause} ${t("It scores nothing, and is replayed on new cards.")}`;
  return latest.replay && !latest.over && `${cause} ${t("This is its replay, on new cards.")}`;
}

/** @param {Tournament} tournament */
export function addedTimeNote({ latest_round: round, state }) {
  const added = state === "running" && round && !round.over && round.added_s;
  return added
    ? t("An organiser has added {duration} to this round.", { duration: duration(added) })
    : null;
}

/**
 * What comes next, as a caption and perhaps the time until then.
 * @param {Tournament} tournament @param {number} now @returns {[string, string?]}
 */
export function upNext(tournament, now) {
  const { state, ending, paused, round, latest_round: latest, next_round_at: at } = tournament;
  const undecided = ending === "finished" && tournament.standings.some((row) => row.held);
  if (ending) return [undecided ? t("Finished, but a win is held for review") : ENDINGS[ending]];
  if (latest && !latest.over) {
    if (now < latest.starts_at)
      return [t("Round {round} starts in", { round }), timeUntil(latest.starts_at, now)];
    return [t("Round {round} ends within", { round }), timeUntil(latest.ends_at, now)];
  }
  if (paused) return [t("Paused by the organiser")];
  if (at === null) return [t("Waiting for the organiser to start")];
  if (at <= now) return [t("Shuffling…")];
  const time = timeUntil(at, now);
  // Translators: a countdown follows, on a line of its own.
  if (state === "waiting") return [t("Starts in"), time];
  // Translators: a countdown follows, on a line of its own.
  if (lacksPlayers(tournament)) return [t("Too few players are left, so it ends in"), time];
  const next = nextRound(tournament);
  return [
    latest?.interrupted
      ? t("Round {round} again in", { round: next })
      : // Translators: the next round. A countdown follows, on a line of its own.
        t("Round {round} in", { round: next }),
    time,
  ];
}
