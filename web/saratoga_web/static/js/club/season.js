// A month's standings, and the champions of the months before.
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { clockTime, plural } from "../lib/format.js";
import { championsOf } from "../tournament/rows.js";
import { tieBreak } from "../tournament/tie-break.js";
import { dataTable, link, panel } from "../ui/controls.js";
import { badge, profileLink } from "../ui/names.js";
import { tableActions } from "../ui/table-actions.js";
import { longMonth } from "./words.js";

const SCORING = `Each day you earn a point for every member you beat, and one for clearing the
  board. Ties go to more days won, then to less time, a day without a win counting as an hour.`;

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
      h("h2", "grow", seasonTitle(season), season.over && badge("final")),
      !current && link("This month", `/c/${id}/season`),
    ),
    whatCounts(id),
    season.total
      ? seasonTable(season)
      : h("p", "empty", current ? "Nobody has played this month yet." : "No games in this month."),
    page.paging(season.total),
    h("p", "muted small", SCORING),
    seasonActions(page, season),
  );
  const champions = seasons.length
    ? h(
        "ul",
        { class: "rows", "aria-label": "Past seasons" },
        seasons.map((past) => pastSeason(id, past)),
      )
    : h("p", "muted", "The first champion is named when a month’s last day closes.");
  const titles = panel("Champions", champions, championActions(page.club, seasons));
  return h("div", "columns", standings, h("div", "stack", titles));
}

/** @param {ClubSeason} season */
export const seasonTitle = ({ month }) => `Daily-deal season, ${longMonth(month)}`;

/** @param {string} club */
export function whatCounts(club) {
  const leagues = link("Tournaments count in a league.", `/c/${club}/leagues`);
  return h("p", "muted small", "The season counts only the daily deals. ", leagues);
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
      ["Days played", (row) => row.played],
      ["Days won", (row) => row.wins],
      ["Total time", (row) => clockTime(row.time_ms)],
      ["Points", (row) => row.points],
    ],
    result: (row) => plural(row.points, "point"),
    csv: `/api/clubs/${page.club.id}${rest}?format=csv`,
  });
}

/** @param {Club} club @param {PastSeason[]} seasons */
function championActions(club, seasons) {
  return tableActions({
    owner: club.name,
    title: "Champions of the daily-deal season",
    rows: seasons.flatMap(({ month, champions, points }) =>
      champions.map((champion) => ({ ...champion, rank: longMonth(month), points })),
    ),
    headings: ["Month", "Champion"],
    columns: [["Points", (row) => row.points]],
    result: (row) => plural(row.points, "point"),
    csv: `/api/clubs/${club.id}/seasons?format=csv`,
  });
}

/** A page of the standings, and the reader's own row if that lies on another.
 * @param {ClubSeason} season @param {{brief?: boolean}} [options] */
export function seasonTable({ standings, you }, { brief = false } = {}) {
  const elsewhere = you && !standings.some((row) => row.player === you.player) ? [you] : [];
  const shown = [...standings, ...elsewhere].sort((a, b) => a.rank - b.rank);
  const rows = shown.map((row) => {
    const days = brief ? [] : [row.played, row.wins];
    const name = [profileLink(row, shown), tieBreak(row, "day")];
    return {
      cells: [row.rank, name, ...days, h("strong", "", row.points.toLocaleString("en"))],
      mine: row.player === you?.player,
    };
  });
  const figures = brief ? ["Points"] : ["Played", "Won", "Points"];
  /** @type {[string, string][]} */
  const columns = figures.map((heading) => [
    heading,
    heading === "Won" ? "number wide-only" : "number",
  ]);
  return dataTable("Season", [["#", "rank"], ["Player", "grow"], ...columns], rows);
}

/** @param {string} club @param {PastSeason} season */
function pastSeason(club, { month, champions, points }) {
  const title = link(longMonth(month), `/c/${club}/season?month=${month}`);
  const detail = h("span", "detail", title, points > 0 && ` · ${plural(points, "point")}`);
  const names = champions.length ? championsOf(champions) : "Nobody scored";
  return h(
    "li",
    { "data-key": month },
    h("span", "laurel", icon("trophy")),
    h("span", "grow", names, detail),
  );
}
