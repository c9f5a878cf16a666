import { h, update } from "../lib/dom.js";
import { longDay, shiftDay, utcDay } from "../lib/format.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { dataTable, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";
import { dailyTabs, monthName, monthOf, periodHeading, weekOf } from "./daily-tabs.js";
import {
  establishedOnly,
  establishedQuery,
  newcomerNote,
  newcomerSwitch,
  nobodyEstablished,
} from "./newcomers.js";
import { askedPage, pageCount, pageQuery, paging, showPageNumber } from "./paging.js";
import { nameCell, rankCell, withOwnRow } from "./player-rows.js";

const HOW = `A day’s first place earns 100 points, its second 99, and so on down to the hundredth.
  Today’s points count at once, and can change until the day closes. There is no tie-break: equal
  points share a place, marked =. With established players only, each day is scored among them.`;

/** @param {string} game @param {string} period `YYYY-Www` or `YYYY-MM` */
export async function showPeriodTable(game, period) {
  const weekly = period.includes("W");
  const listing = h("section", "panel");
  const restart = () => {
    showPageNumber(1);
    return refresh();
  };
  /** @returns {Promise<void>} */
  const refresh = async () => {
    const [page, filtered] = [askedPage(), establishedOnly()];
    const query = `${pageQuery(page)}&${establishedQuery()}`;
    /** @type {PeriodTable} */
    const answer = await read(`/api/standings/${game}/${period}?${query}`);
    if (filtered !== establishedOnly()) return;
    const pages = pageCount(answer.total);
    if (page > pages) {
      showPageNumber(pages);
      return refresh();
    }
    update(
      listing,
      heading(answer, weekly),
      (filtered || answer.total > 0) && newcomerSwitch(restart),
      standings(answer, weekly ? "week" : "month", filtered),
      paging(page, pages),
    );
  };
  await refresh();
  showPage(
    `${GAMES[game].title} leaderboard`,
    h("header", "page-head", h("h1", "", weekly ? "Weekly leaderboard" : "Monthly leaderboard")),
    gameTabs(GAMES[game], (id) => `/leaderboard/${id}/${period}`),
    h(
      "div",
      "columns",
      listing,
      panel(
        "How points work",
        h("p", "muted", HOW),
        linkButton("Today’s deal", `/daily/${game}`, "primary"),
      ),
    ),
  );
}

/** @param {PeriodTable} table @param {boolean} weekly */
function heading({ game, first_day: from, last_day: to, now }, weekly) {
  const today = utcDay(now);
  /** @param {string} day */
  const pathOf = (day) => `/leaderboard/${game}/${(weekly ? weekOf : monthOf)(day)}`;
  return [
    dailyTabs(game, to, today, weekly ? "Week" : "Month"),
    periodHeading(
      weekly ? `Week of ${longDay(from)}` : monthName(from),
      weekly ? "week" : "month",
      pathOf(shiftDay(from, -1)),
      to < today && pathOf(shiftDay(to, 1)),
    ),
  ];
}

/** @param {PeriodTable} table @param {string} unit @param {boolean} filtered */
function standings({ first_day: from, standings: listed, you, now }, unit, filtered) {
  if (from > utcDay(now)) return h("p", "empty", `This ${unit} is yet to come.`);
  const rows = withOwnRow(listed, you);
  const table = dataTable(
    "Standings",
    [
      ["#", "rank"],
      ["Player", "grow"],
      ["Days", "number"],
      ["Points", "number"],
    ],
    rows.map((row) => ({
      cells: [rankCell(row, filtered), nameCell(row), row.days, h("strong", "", row.points)],
      mine: row.player === you?.player,
    })),
  );
  return [
    !listed.length &&
      (filtered ? nobodyEstablished() : h("p", "empty", `No wins in this ${unit}.`)),
    rows.length > 0 && table,
    rows.some((row) => !row.established) && newcomerNote(),
  ];
}
