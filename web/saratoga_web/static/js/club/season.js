// A month's standings, and the champions of the months before.

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { number } from "../lib/language.js";
import { t, tc } from "../lib/words.js";
import { championsOf } from "../tournament/rows.js";
import { tieBreak } from "../tournament/tie-break.js";
import { pointCount } from "../tournament/words.js";
import { dataTable, link, panel } from "../ui/controls.js";
import { badge, profileLink } from "../ui/names.js";
import { tableActions } from "../ui/table-actions.js";
import { longMonth } from "./words.js";

const SCORING = t(`Each day you earn a point for every member you beat, and one for clearing the
  board. Ties go to more days won, then to less time, a day without a win counting as an hour.`);

/** @param {import("./view.js").ClubPage} page */
export async function seasonSection(page) {
  const { id } = page.club;
  const month = encodeURIComponent(page.query.get("month") ?? "current");
  /** @type {[ClubSeason, PastSeasons]} */
  const [season, { seasons }] = await Promise.all([
    page.read(`/season/${month}?${page.range}`),
    page.read("/seasons"),
  ]);
  const current = page.club.today.day.startsWith(season.month);
  const standings = h(
    "section",
    "panel",
    h(
      "div",
      "split",
      h(
        "h2",
        "grow",
        seasonTitle(season),
        season.over && badge(tc("a table that will not change", "final")),
      ),
      !current && link(t("This month"), `/c/${id}/season`),
    ),
    whatCounts(id),
    season.total
      ? seasonTable(season)
      : h(
          "p",
          "empty",
          current ? t("Nobody has played this month yet.") : t("No games in this month."),
        ),
    page.paging(season.total),
    h("p", "muted small", SCORING),
    seasonActions(page, season),
  );
  const champions = seasons.length
    ? h(
        "ul",
        { class: "rows", "aria-label": t("Past seasons") },
        seasons.map((past) => pastSeason(id, past)),
      )
    : h("p", "muted", t("The first champion is named when a month’s last day closes."));
  const titles = panel(t("Champions"), champions, championActions(page.club, seasons));
  return h("div", "columns", standings, h("div", "stack", titles));
}

/** @param {ClubSeason} season */
export const seasonTitle = ({ month }) =>
  t("Daily-deal season, {month}", { month: longMonth(month) });

/** @param {string} club */
export function whatCounts(club) {
  const leagues = link(t("Tournaments count in a league."), `/c/${club}/leagues`);
  return h("p", "muted small", t("The season counts only the daily deals."), " ", leagues);
}

/** @param {import("./view.js").ClubPage} page @param {ClubSeason} season */
function seasonActions(page, season) {
  const rest = `/season/${season.month}`;
  return tableActions({
    owner: page.club.name,
    title: seasonTitle(season),
    provisional: !season.over,
    rows: season.standings,
    offset: page.offset,
    total: season.total,
    read: async (range) => (await page.read(`${rest}?${range}`)).standings,
    columns: [
      [t("Days played"), (row) => row.played],
      [t("Days won"), (row) => row.wins],
      [t("Total time"), (row) => clockTime(row.time_ms)],
      [t("Points"), (row) => row.points],
    ],
    result: (row) => pointCount(row.points),
    csv: `/api/clubs/${page.club.id}${rest}?format=csv`,
  });
}

/** @param {Club} club @param {PastSeason[]} seasons */
function championActions(club, seasons) {
  return tableActions({
    owner: club.name,
    title: t("Champions of the daily-deal season"),
    rows: seasons.flatMap(({ month, champions, points }) =>
      champions.map((champion) => ({ ...champion, rank: longMonth(month), points })),
    ),
    headings: [t("Month"), t("Champion")],
    columns: [[t("Points"), (row) => row.points]],
    result: (row) => pointCount(row.points),
    csv: `/api/clubs/${club.id}/seasons?format=csv`,
  });
}

/** A page of the standings, and the reader's own row if that lies on another.
 * @param {ClubSeason} season @param {{brief?: boolean}} [options] */
export function seasonTable({ standings, you }, { brief = false } = {}) {
  const elsewhere = you && !standings.some((row) => row.player === you.player) ? [you] : [];
  const shown = [...standings, ...elsewhere].sort((a, b) => a.rank - b.rank);
  const rows = shown.map((row) => {
    const counts = brief ? [] : [row.played, row.wins];
    const name = [profileLink(row, shown), tieBreak(row, "day")];
    return {
      cells: [row.rank, name, ...counts, h("strong", "", number(row.points))],
      mine: row.player === you?.player,
    };
  });
  /** @type {[string, string][]} */
  const days = brief
    ? []
    : [
        [t("Played"), "number"],
        [tc("how many were won", "Won"), "number wide-only"],
      ];
  return dataTable(
    t("Season"),
    [["#", "rank"], [t("Player"), "grow"], ...days, [t("Points"), "number"]],
    rows,
  );
}

/** @param {string} club @param {PastSeason} season */
function pastSeason(club, { month, champions, points }) {
  const title = link(longMonth(month), `/c/${club}/season?month=${month}`);
  const detail = h("span", "detail", title, points > 0 && ` · ${pointCount(points)}`);
  const names = champions.length ? championsOf(champions) : t("Nobody scored");
  return h(
    "li",
    { "data-key": month },
    h("span", "laurel", icon("trophy")),
    h("span", "grow", names, detail),
  );
}
