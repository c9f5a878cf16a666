// A tournament, described the same way on every page.
import { clockTime, plural } from "../lib/format.js";
import { GAMES } from "../rules/games.js";

const DAY_MS = 86_400_000;
const LIST = new Intl.ListFormat("en-GB");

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
  if (format === "knockout") return `A knockout of ${played}`;
  return `${plural(rounds, format === "relaxed" ? "relaxed round" : "round")} of ${played}`;
}

/** @param {TournamentSummary} tournament */
export function roundName({ round, rounds, format }) {
  return format === "knockout" ? `Round ${round}` : `Round ${round} of ${rounds}`;
}
