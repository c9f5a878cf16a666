// A tournament, described the same way on every page.
import { clockTime, duration, plural } from "../lib/format.js";
import { GAMES } from "../rules/games.js";

const DAY_MS = 86_400_000;
const LIST = new Intl.ListFormat("en-GB");

export const ON_TRUST = `With no delay, a player can open the screen and see the others’ cards, so
  the rounds are played on trust.`;

/** @type {Record<string, string>} */
export const ENDINGS = {
  finished: "Finished",
  cancelled: "Cancelled by the organiser",
  too_few: "Cancelled: fewer than two players had joined",
  abandoned: "Ended: no organiser came to run it",
};

/** In the reader's own time zone. @param {number} instant */
export function localTime(instant) {
  return new Date(instant).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {number} instant @param {number} now */
export function timeUntil(instant, now) {
  const ms = instant - now;
  return ms < 2 * DAY_MS ? clockTime(ms + 999) : plural(Math.round(ms / DAY_MS), "day");
}

/** @param {TournamentSummary} tournament */
export function outline({ games, format, rounds }) {
  const titles = [...new Set(games)].map((game) => GAMES[game].title);
  const played = titles.length > 3 ? `${titles.length} games` : LIST.format(titles);
  return `${format === "knockout" ? "A knockout" : plural(rounds, "round")} of ${played}`;
}

/** @param {TournamentSummary} tournament */
export function roundName({ round, rounds, format }) {
  return format === "knockout" ? `Round ${round}` : `Round ${round} of ${rounds}`;
}

/** @param {TournamentSummary} tournament */
export function rulesInWords({ format, time_limit_s: limit, grace_s: grace }) {
  const cut = grace ? `, or ${duration(grace)} after the first win` : "";
  return [
    "Everyone gets the same cards at the same moment. Each deal can be won. No hints.",
    `A round lasts ${duration(limit)}${cut}.`,
    "You score a point for each player you beat, and one for clearing the board.",
    format === "knockout"
      ? "After each round the lower half is out, until one player is left."
      : "The most points win. Ties go to more rounds won, then to less time.",
  ];
}

/** Whether a newcomer could still be dealt in. @param {Tournament} tournament */
export const takesEntries = ({ state, format, next_game }) =>
  state === "waiting" || (format === "points" && next_game !== null);

/**
 * What comes next, as a caption and perhaps the time until then.
 * @param {Tournament} tournament @param {number} now @returns {[string, string?]}
 */
export function upNext(tournament, now) {
  const { state, ending, paused, round, latest_round: latest, next_round_at: at } = tournament;
  if (ending) return [ENDINGS[ending]];
  if (latest && !latest.over) {
    if (now < latest.starts_at)
      return [`Round ${round} starts in`, timeUntil(latest.starts_at, now)];
    return [`Round ${round} ends within`, timeUntil(latest.ends_at, now)];
  }
  if (paused) return ["Paused by the organiser"];
  if (at === null) return ["Waiting for the organiser to start"];
  if (at <= now) return ["Shuffling…"];
  return [state === "waiting" ? "Starts in" : `Round ${round + 1} in`, timeUntil(at, now)];
}
