import { h } from "../lib/dom.js";
import { longDay, shiftDay, utcDay } from "../lib/format.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { dataTable, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { profileLink } from "../ui/names.js";
import { showPage } from "../ui/page.js";
import { dailyTabs, monthName, monthOf, periodHeading, weekOf } from "./daily-tabs.js";
import { askedPage, pageCount, pageQuery, paging, showPageNumber } from "./paging.js";

const HOW = `A day’s first place earns 100 points, its second 99, and so on down to the hundredth.
  Today’s points count at once, and can change until the day closes. There is no tie-break: equal
  points share a place, marked =.`;

/** @param {string} game @param {string} period `YYYY-Www` or `YYYY-MM`
 * @returns {Promise<void>} */
export async function showPeriodTable(game, period) {
  const page = askedPage();
  /** @type {PeriodTable} */
  const answer = await read(`/api/standings/${game}/${period}?${pageQuery(page)}`);
  const pages = pageCount(answer.total);
  if (page > pages) {
    showPageNumber(pages);
    return showPeriodTable(game, period);
  }
  const { first_day: from, last_day: to, standings, you, now } = answer;
  const today = utcDay(now);
  const weekly = period === weekOf(from);
  const [unit, periodOf] = weekly ? ["week", weekOf] : ["month", monthOf];
  /** @param {string} day */
  const pathOf = (day) => `/leaderboard/${game}/${periodOf(day)}`;
  const heading = periodHeading(
    weekly ? `Week of ${longDay(from)}` : monthName(from),
    unit,
    pathOf(shiftDay(from, -1)),
    to < today && pathOf(shiftDay(to, 1)),
  );
  const elsewhere = you && !standings.some((row) => row.player === you.player) ? [you] : [];
  const rows = [...standings, ...elsewhere].sort((a, b) => a.rank - b.rank);
  const table = dataTable(
    "Standings",
    [
      ["#", "rank"],
      ["Player", "grow"],
      ["Days", "number"],
      ["Points", "number"],
    ],
    rows.map((row) => ({
      cells: [[row.tied && "=", row.rank], profileLink(row), row.days, h("strong", "", row.points)],
      mine: row.player === you?.player,
    })),
  );
  const empty = from > today ? `This ${unit} is yet to come.` : `No wins in this ${unit}.`;
  showPage(
    `${GAMES[game].title} leaderboard`,
    h("header", "page-head", h("h1", "", weekly ? "Weekly leaderboard" : "Monthly leaderboard")),
    gameTabs(GAMES[game], (id) => `/leaderboard/${id}/${period}`),
    h(
      "div",
      "columns",
      h(
        "section",
        "panel",
        dailyTabs(game, to, today, weekly ? "Week" : "Month"),
        heading,
        standings.length ? table : h("p", "empty", empty),
        paging(page, pages),
      ),
      panel(
        "How points work",
        h("p", "muted", HOW),
        linkButton("Today’s deal", `/daily/${game}`, "primary"),
      ),
    ),
  );
}
