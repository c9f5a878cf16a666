// The last round's result, and today's table.

import { personMenu } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { longDay } from "../lib/format.js";
import { number } from "../lib/language.js";
import { t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { playerCount, pointCount } from "../tournament/words.js";
import { avatar } from "../ui/avatar.js";
import { button, dataTable, linkButton } from "../ui/controls.js";
import { badge, nameOf } from "../ui/names.js";
import { score } from "../ui/race-words.js";
import { tableActions } from "../ui/table-actions.js";
import { hasBots, heatPlaces } from "./heat.js";

/** @typedef {NonNullable<import("./feed.js").ArenaFeed["table"]>} Table */
/** @typedef {ArenaRow | ArenaResult} Row */

/** @type {[heading: string, look: string][]} */
const COLUMNS = [
  ["#", "rank"],
  [t("Player"), "grow"],
  [t("Points"), "number total"],
  [t("More"), "manage"],
];
const RESULTS_SHOWN = 5;
const STANDINGS_SHOWN = 10;

/**
 * The leaders, and the visitor's own row if it is not among them.
 * @param {string} label @param {Row[]} leaders @param {Row | null} own @param {string} game
 */
function ranking(label, leaders, own, game) {
  const isOwn = (/** @type {Row} */ row) => row.player === own?.player;
  const shown = own && !leaders.some(isOwn) ? [...leaders, own] : leaders;
  /** @param {Row} row */
  const cells = (row) => {
    const result = "race" in row ? row : null;
    const notes =
      // Translators: a short badge: the result waits for a moderator.
      result && h("small", "detail", score(result, result), result.held && badge(t("held")));
    return [
      number(row.rank),
      h("span", "person", avatar(row), h("span", "", nameOf(row, shown), " ", notes)),
      `${result ? "+" : ""}${number(row.points)}`,
      personMenu(row, { game, race: result?.race }),
    ];
  };
  const rows = shown.map((row) => ({ cells: cells(row), mine: isOwn(row) }));
  return dataTable(label, COLUMNS, rows);
}

/** @param {Table} table @param {Race | null} heat the visitor's latest */
export function lastRound({ last, result }, heat) {
  if (!last) return null;
  const { round, game, players, results } = last;
  // A heat that held everybody tells the whole story, and shows its bots too.
  const whole =
    heat &&
    heat.arena_round === round &&
    hasBots(heat) &&
    heat.players.filter(({ bot }) => !bot).length >= players;
  if (!whole && !results.length) return null;
  const replay = whole ? heat.id : (result ?? results[0]).race;
  return [
    h(
      "div",
      "split",
      h("h2", "", t("Round {round}: {game}", { round, game: GAMES[game].title })),
      linkButton(t("Replay"), `/replay/${replay}`, "small"),
    ),
    whole
      ? heatPlaces(heat)
      : ranking(t("Last round"), results.slice(0, RESULTS_SHOWN), result, game),
  ];
}

/** @param {Table} table @param {string} game
 * @param {(() => void) | null} showAll null once the visitor has asked for that */
export function todaysTable({ day, standings, total, you }, game, showAll) {
  const leaders = showAll ? standings.slice(0, STANDINGS_SHOWN) : standings;
  const count = standings.length;
  const more =
    total > count ? t("Show the first {count}", { count }) : t("Show all {count}", { count });
  return [
    h(
      "div",
      "split",
      // Translators: a table of standings.
      h("h2", "", t("Today’s table")),
      total > 0 && h("p", "muted", playerCount(total)),
    ),
    total
      ? ranking(t("Today’s table"), leaders, you, game)
      : h("p", "empty", t("Nobody has scored today. Clear one board, and you lead.")),
    showAll && leaders.length < standings.length && button(more, showAll, "plain"),
    tableActions({
      // Translators: the title of a printed table of standings.
      title: t("{title}, {date}", { title: t("The arena"), date: longDay(day) }),
      provisional: true,
      rows: standings,
      total,
      columns: [[t("Points"), (row) => row.points]],
      result: (row) => pointCount(row.points),
      csv: "/api/arena?format=csv",
    }),
  ];
}
