// A player's lasting figures for each game that they have played.

import { fetchLevels, levelTrack } from "../ladder/levels.js";
import { h } from "../lib/dom.js";
import { clockTime, longDay, percent, resultTime, utcDay } from "../lib/format.js";
import { LOCALE, number } from "../lib/language.js";
import { t } from "../lib/words.js";
import { familyOf, GAME_LIST } from "../rules/games.js";
import { dataTable, panel, stat } from "../ui/controls.js";
import { favouriteGame } from "../ui/game-choice.js";
import { lineChart } from "../watch/chart.js";
import { NEWCOMER, PROVISIONAL, ratingFigure } from "./newcomers.js";

const FAMILIES_OPEN = 2;
const TREND_WINDOW = 5;
const NOTE =
  t(`A win with a hint or a pause, or played offline, sets no best time, and is left out of
  the average and the trend.`);

/** @param {PublicProfile} profile */
export function recordsPanel({ id: player, stats, ratings, established }) {
  const newcomer = !established && h("p", "muted small", NEWCOMER);
  const played = GAME_LIST.filter(({ id }) => id in stats).sort(
    (a, b) => stats[b.id].played - stats[a.id].played,
  );
  if (!played.length)
    return panel(t("Records"), h("p", "empty", t("No finished games yet.")), newcomer);
  const levels = fetchLevels(player);
  /** @param {string} game */
  const ladder = (game) => {
    const place = h("div", "own-level");
    levels.then((found) => game in found && place.append(levelTrack(found[game].level)));
    return place;
  };
  /** @param {Variant} game */
  const record = ({ id, title, short }) =>
    h(
      "section",
      { class: "game-record", "aria-label": title },
      short && h("h3", "", title),
      ladder(id),
      figures(stats[id], ratings[id]),
      h("div", "graphs", trend(stats[id].recent_ms), ratingGraph(stats[id].ratings, ratings[id])),
    );
  const families = [...new Set(played.map(familyOf))].map(({ id, title }, index) => {
    const games = played.filter(({ family }) => family === id);
    const total = games.reduce((sum, game) => sum + stats[game.id].played, 0);
    const open = index < FAMILIES_OPEN || id === favouriteGame().family;
    const count = h(
      "span",
      "muted small",
      t("{count, plural, one {# game} other {# games}}", { count: total }),
    );
    const summary = h("summary", "", title, " ", count);
    return h("details", { class: "family-record", open }, summary, games.map(record));
  });
  const provisional = Object.values(ratings).some((rating) => rating.provisional);
  return panel(
    t("Records"),
    families,
    h("p", "muted small", NOTE, provisional && ` ${PROVISIONAL}`),
    newcomer,
  );
}

/** @param {GameStats} stats @param {Rating | undefined} rating */
function figures(stats, rating) {
  const { played, won, best_ms, best_new_ms, best_repeated_ms, average_ms } = stats;
  // A best time can be older than the history that tells new cards from repeated ones.
  const unsorted = best_ms !== null && best_ms !== best_new_ms && best_ms !== best_repeated_ms;
  return h(
    "div",
    "figures",
    played > 0 && [
      // Translators: this and the next are captions under a count of games.
      stat(number(played), t("played")),
      stat(number(won), t("won")),
      stat(percent((100 * won) / played), t("win rate")),
    ],
    unsorted && stat(resultTime(best_ms), t("best time")),
    best_new_ms !== null && stat(resultTime(best_new_ms), t("best on new cards")),
    best_repeated_ms !== null && stat(resultTime(best_repeated_ms), t("best on a repeat")),
    average_ms !== null && stat(clockTime(average_ms), t("average win")),
    rating &&
      stat(
        ratingFigure(rating),
        t("rating, {count, plural, one {# match} other {# matches}}", { count: rating.matches }),
      ),
  );
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number} count the wins that are compared @param {number} change in milliseconds */
function trendInWords(count, change) {
  const gap = clockTime(Math.abs(change));
  if (Math.abs(change) < 1000) {
    return t(
      `{count, plural, =1 {The last win was the same as the one before.}
      other {The last # wins averaged the same as the # before.}}`,
      { count },
    );
  }
  return change < 0
    ? t(
        `{count, plural, =1 {The last win was {gap} faster than the one before.}
      other {The last # wins averaged {gap} faster than the # before.}}`,
        { count, gap },
      )
    : t(
        `{count, plural, =1 {The last win was {gap} slower than the one before.}
      other {The last # wins averaged {gap} slower than the # before.}}`,
        { count, gap },
      );
}

/** @param {number[]} times the latest wins on new cards, oldest first */
function trend(times) {
  if (times.length < 2) return null;
  const window = Math.min(TREND_WINDOW, times.length >> 1);
  const change = mean(times.slice(-window)) - mean(times.slice(-2 * window, -window));
  const summary = trendInWords(window, change);
  const max = Math.ceil(Math.max(1, ...times) / 60_000) * 60_000;
  /** @param {(index: number) => number} valueAt @returns {[number, number][]} */
  const points = (valueAt) => times.map((_, index) => [index, valueAt(index)]);
  /** @param {number} index */
  const smoothed = (index) => mean(times.slice(Math.max(0, index + 1 - window), index + 1));
  const chart = lineChart(
    `${t("Chart of winning times.")} ${summary}`,
    // Translators: the two ends of a chart of wins.
    { min: 0, max: times.length - 1, labels: [t("earlier"), t("latest")] },
    { min: 0, max, labels: [0, max / 2, max].map(clockTime) },
    [
      { shape: "dots", look: "faint", points: points((index) => times[index]) },
      { shape: "slopes", points: points(smoothed) },
    ],
  );
  const rows = times.map((ms, index) => [index + 1, resultTime(ms)]);
  // Translators: "Win" heads a column that numbers the wins.
  return graph(t("Winning times on new cards"), chart, summary, [t("Win"), t("Time")], rows);
}

/** A strike or a refund since the last match adds a point, so that the line ends at the rating.
 * @param {[at: number, rating: number][]} points @param {Rating | undefined} current */
function ratingGraph(points, current) {
  if (points.length < 2) return null;
  const ratings = points.map(([, rating]) => rating);
  const last = points.length - 1;
  const corrected = current && current.rating !== ratings[last];
  if (corrected) ratings.push(current.rating);
  const min = Math.floor(Math.min(...ratings) / 100) * 100;
  const max = Math.floor(Math.max(...ratings) / 100) * 100 + 100;
  const days = points.map(([at]) => longDay(utcDay(at)));
  const [from, to] = [ratings[0], ratings[last]].map(String);
  const summary = corrected
    ? t(
        "From {from} to {to} in {count, plural, one {# match} other {# matches}}, and {rating} after a ruling.",
        { from, to, count: last, rating: String(current.rating) },
      )
    : t("From {from} to {to} in {count, plural, one {# match} other {# matches}}.", {
        from,
        to,
        count: last,
      });
  const ends = [shortDate(points[0][0]), corrected ? t("now") : shortDate(points[last][0])];
  const chart = lineChart(
    `${t("Chart of the rating.")} ${summary}`,
    { min: 0, max: ratings.length - 1, labels: ends },
    { min, max, labels: [min, (min + max) / 2, max].map(String) },
    [{ shape: "slopes", points: ratings.map((rating, index) => [index, rating]) }],
  );
  const rows = ratings.map((rating, index) => [days[index] ?? t("After a ruling"), rating]);
  return graph(t("Rating"), chart, summary, [t("Day"), t("Rating")], rows);
}

/** @param {number} instant */
const shortDate = (instant) =>
  new Date(instant).toLocaleDateString(LOCALE, { dateStyle: "medium", timeZone: "UTC" });

/**
 * A chart, with what it shows in a sentence and as a table.
 * @param {string} title @param {Child} chart @param {string} summary
 * @param {[string, string]} headings @param {Child[][]} rows
 */
function graph(title, chart, summary, [first, second], rows) {
  /** @type {[string, string][]} */
  const columns = [
    [first, "grow"],
    [second, "number"],
  ];
  const table = dataTable(
    title,
    columns,
    rows.map((cells) => ({ cells })),
  );
  return h(
    "figure",
    "graph",
    h("figcaption", "", title),
    chart,
    h("p", "muted small", summary),
    h("details", "small", h("summary", "", t("As a table")), table),
  );
}
