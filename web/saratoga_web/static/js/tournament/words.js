// A tournament, described the same way on every page.

import { amount, clockTime, list, richList } from "../lib/format.js";
import { LANGUAGE, LOCALE } from "../lib/language.js";
import { t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";

const DAY_MS = 86_400_000;

/** `Ann, Ben, Cy`, of elements. @param {Child[]} items @returns {Child[]} */
export const series = (items) => richList(items, "narrow");

/** @param {number} count */
export const playerCount = (count) =>
  t("{count, plural, one {# player} other {# players}}", { count });

/** @param {number} count */
export const pointCount = (count) =>
  t("{count, plural, one {# point} other {# points}}", { count });

const DEVICE_LOCALE = Intl.DateTimeFormat().resolvedOptions().locale;
/** An American reads a start as `7:30 PM`, where the site's own English has `19:30`. */
export const CLOCK_LOCALE =
  LANGUAGE === "en" && /^en\b/.test(DEVICE_LOCALE) ? DEVICE_LOCALE : LOCALE;

/** In the reader's own time zone. @param {number} instant */
export function localTime(instant) {
  return new Date(instant).toLocaleString(CLOCK_LOCALE, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {number} instant */
export const shortDate = (instant) =>
  new Date(instant).toLocaleDateString(LOCALE, { dateStyle: "medium" });

/** @param {number} instant @param {number} now */
export function timeUntil(instant, now) {
  const ms = instant - now;
  return ms < 2 * DAY_MS ? clockTime(ms + 999) : amount(Math.round(ms / DAY_MS), "day");
}

/** The server names the daily cup in English. @param {{name: string, cup: boolean}} tournament */
export const eventName = ({ name, cup }) => (cup ? t("Daily cup") : name);

const DEALS = { easy: t("Easy deals"), medium: t("Medium deals"), hard: t("Hard deals") };

/** Adds how hard the deals are, if that has been chosen.
 * @param {string} facts @param {Pick<Terms, "difficulty">} terms */
export const withDifficulty = (facts, { difficulty }) =>
  difficulty ? `${facts} · ${DEALS[difficulty]}` : facts;

/** @param {TournamentSummary} tournament */
export const outline = (tournament) => withDifficulty(programme(tournament), tournament);

/** @param {TournamentSummary} tournament */
function programme({ games, format, rounds }) {
  const titles = [...new Set(games)].map((game) => GAMES[game].title);
  const played =
    titles.length > 3
      ? t("{count, plural, one {# game} other {# games}}", { count: titles.length })
      : list(titles);
  // Translators: {games} is a list of games' titles, or a count such as "5 games".
  if (format === "knockout") return t("A knockout of {games}", { games: played });
  return format === "relaxed"
    ? t("{rounds, plural, one {# relaxed round} other {# relaxed rounds}} of {games}", {
        rounds,
        games: played,
      })
    : t("{rounds, plural, one {# round} other {# rounds}} of {games}", { rounds, games: played });
}

/** @param {TournamentSummary} tournament */
export function roundName({ round, rounds, format }) {
  return format === "knockout"
    ? t("Round {round}", { round })
    : t("Round {round} of {rounds}", { round, rounds });
}
