// For a club's front page: the table of one day, and the season's leaders.

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { longDay, shiftDay, utcDay } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { site } from "../net/api.js";
import { dayActions } from "../progress/day-actions.js";
import { newcomerNote } from "../progress/newcomers.js";
import { withoutWin } from "../progress/without-win.js";
import { GAMES } from "../rules/games.js";
import { link } from "../ui/controls.js";
import { boardTable } from "../ui/daily.js";
import { dealNumber } from "../ui/race-words.js";
import { seasonTable, seasonTitle, whatCounts } from "./season.js";

const LEADERS_SHOWN = 5;
const DAY_MS = 86_400_000;

/** @param {import("./view.js").ClubPage} page */
export async function dayPanel(page) {
  const { club, offset } = page;
  const day = encodeURIComponent(page.query.get("day") ?? club.today.day);
  /** @type {Leaderboard} */
  const board = await page.read(`/leaderboard/${day}?${page.range}`);
  const keptUntil = board.closes_at + (await site()).retention_days * DAY_MS;
  const replays = board.deal !== null && board.now < keptUntil;
  const attempts = board.total + board.unfinished_total;
  const path = `/api/clubs/${club.id}/leaderboard/${board.day}`;
  return h(
    "section",
    { class: "panel", "data-key": "day" },
    heading(club, board),
    attempts === 0 && h("p", "empty", nobody(club, board)),
    (board.entries.length > 0 || board.you) && boardTable(board, { replays }),
    withoutWin(board),
    [...board.entries, ...board.unfinished].some((row) => !row.established) && newcomerNote(),
    page.paging(attempts),
    attempts > 0 && h("p", "muted small", secrecy(board)),
    dayActions(board, path, { offset, owner: club.name }),
  );
}

/** @param {import("./view.js").ClubPage} page */
export async function seasonPanel(page) {
  const { id } = page.club;
  /** @type {ClubSeason} */
  const season = await page.read(`/season/current?limit=${LEADERS_SHOWN}`);
  return h(
    "section",
    { class: "panel", "data-key": "season" },
    h("h2", "", seasonTitle(season)),
    whatCounts(id),
    season.total > 0 && [
      seasonTable(season, { brief: true }),
      link(t("The whole season"), `/c/${id}/season`),
    ],
  );
}

/** @param {Club} club @param {Leaderboard} board */
function heading({ id, today, created_at }, { day, game }) {
  /** @param {"back" | "forward"} name @param {string} label @param {string} to */
  const step = (name, label, to) => {
    const href = to === today.day ? `/c/${id}` : `/c/${id}?day=${to}`;
    return h("a", { class: "button quiet square", href, "aria-label": label }, icon(name));
  };
  const title = h(
    "h2",
    "",
    day === today.day ? t("Today, {date}", { date: longDay(day) }) : longDay(day),
  );
  // No time zone is more than half a day behind UTC.
  const founded = utcDay(created_at - DAY_MS / 2);
  return h(
    "div",
    "split",
    h(
      "div",
      "grow",
      title,
      h("span", "detail", t("Daily deal, {game}", { game: GAMES[game].title })),
    ),
    day > founded && step("back", t("Previous day"), shiftDay(day, -1)),
    day < today.day && step("forward", t("Next day"), shiftDay(day, 1)),
  );
}

/** @param {Club} club @param {Leaderboard} board */
function nobody({ today }, { day }) {
  if (day === today.day) return t("Nobody has finished today’s deal yet. First place is open.");
  return day > today.day ? t("This day is yet to come.") : t("Nobody played on this day.");
}

/** @param {Leaderboard} board */
function secrecy({ deal, game }) {
  if (deal === null) return t("Replays open an hour after the club’s midnight.");
  return rich("This was deal {deal}.", { deal: link(dealNumber(deal), `/play/${game}/${deal}`) });
}
