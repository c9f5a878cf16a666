import { h, update } from "../lib/dom.js";
import { longDay, shiftDay, utcDay } from "../lib/format.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { dataTable, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";
import { tableActions } from "../ui/table-actions.js";
import { dailyTabs, monthName, monthOf, periodHeading, weekOf } from "./daily-tabs.js";
import { ESTABLISHED_ONLY } from "./day-actions.js";
import {
  establishedOnly,
  establishedQuery,
  newcomerNote,
  newcomerSwitch,
  nobodyEstablished,
} from "./newcomers.js";
import { askedPage, pageCount, pageOffset, pageQuery, paging, showPageNumber } from "./paging.js";
import { nameCell, rankCell, withOwnRow } from "./player-rows.js";

const CLOSING_MS = 3_600_000; // A day closes an hour after its end.
const HOW = t(`A day’s first place earns 100 points, its second 99, and so on down to the hundredth.
  Today’s points count at once, and can change until the day closes. There is no tie-break: equal
  points share a place, marked =. With established players only, each day is scored among them.`);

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
      standings(answer, weekly, filtered),
      paging(page, pages),
      periodActions(answer, period, pageOffset(page)),
    );
  };
  await refresh();
  showPage(
    t("{game} leaderboard", { game: GAMES[game].title }),
    h(
      "header",
      "page-head",
      h("h1", "", weekly ? t("Weekly leaderboard") : t("Monthly leaderboard")),
    ),
    gameTabs(GAMES[game], (id) => `/leaderboard/${id}/${period}`),
    h(
      "div",
      "columns",
      listing,
      panel(
        t("How points work"),
        h("p", "muted", HOW),
        linkButton(t("Today’s deal"), `/daily/${game}`, "primary"),
      ),
    ),
  );
}

/** @param {PeriodTable} table @param {string} period @param {number} offset */
function periodActions(table, period, offset) {
  const route = `/api/standings/${table.game}/${period}?${establishedQuery()}`;
  return tableActions({
    title: t("Leaderboard, {game}, {period}", {
      game: GAMES[table.game].title,
      period: periodName(table, period.includes("W")),
    }),
    provisional: utcDay(table.now - CLOSING_MS) <= table.last_day,
    rows: table.standings,
    offset,
    total: table.total,
    read: async (range) => (await read(`${route}&${range}`)).standings,
    columns: [
      [t("Days"), (row) => row.days],
      [t("Points"), (row) => row.points],
    ],
    result: ({ points: count }) => t("{count, plural, one {# point} other {# points}}", { count }),
    notes: [establishedOnly() && ESTABLISHED_ONLY],
    csv: `${route}&format=csv`,
  });
}

/** @param {PeriodTable} table @param {boolean} weekly */
function periodName({ first_day: from }, weekly) {
  return weekly ? t("Week of {day}", { day: longDay(from) }) : monthName(from);
}

/** @param {PeriodTable} table @param {boolean} weekly */
function heading(table, weekly) {
  const { game, first_day: from, last_day: to, now } = table;
  const today = utcDay(now);
  /** @param {string} day */
  const pathOf = (day) => `/leaderboard/${game}/${(weekly ? weekOf : monthOf)(day)}`;
  return [
    dailyTabs(game, to, today, weekly ? "week" : "month"),
    periodHeading(
      periodName(table, weekly),
      weekly ? "week" : "month",
      pathOf(shiftDay(from, -1)),
      to < today && pathOf(shiftDay(to, 1)),
    ),
  ];
}

/** @param {PeriodTable} table @param {boolean} weekly @param {boolean} filtered */
function standings({ first_day: from, standings: listed, you, now }, weekly, filtered) {
  if (from > utcDay(now)) {
    return h(
      "p",
      "empty",
      weekly ? t("This week is yet to come.") : t("This month is yet to come."),
    );
  }
  const noWins = weekly ? t("No wins in this week.") : t("No wins in this month.");
  const rows = withOwnRow(listed, you);
  const table = dataTable(
    t("Standings"),
    [
      ["#", "rank"],
      [t("Player"), "grow"],
      [t("Days"), "number"],
      [t("Points"), "number"],
    ],
    rows.map((row) => ({
      cells: [rankCell(row, filtered), nameCell(row), row.days, h("strong", "", row.points)],
      mine: row.player === you?.player,
    })),
  );
  return [
    !listed.length && (filtered ? nobodyEstablished() : h("p", "empty", noWins)),
    rows.length > 0 && table,
    rows.some((row) => !row.established) && newcomerNote(),
  ];
}
