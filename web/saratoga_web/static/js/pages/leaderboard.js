import { h, setText, update } from "../lib/dom.js";
import { clockTime, longDay, shiftDay, utcDay } from "../lib/format.js";
import { keepFresh } from "../lib/timing.js";
import { rich, t } from "../lib/words.js";
import { read, site } from "../net/api.js";
import { dailyTabs, periodHeading } from "../progress/daily-tabs.js";
import { dayActions } from "../progress/day-actions.js";
import {
  establishedOnly,
  establishedQuery,
  newcomerNote,
  newcomerSwitch,
  nobodyEstablished,
} from "../progress/newcomers.js";
import {
  askedPage,
  pageCount,
  pageOffset,
  pageQuery,
  paging,
  showPageNumber,
} from "../progress/paging.js";
import { playPastDay } from "../progress/past-day.js";
import { showPeriodTable } from "../progress/period-table.js";
import { withoutWin } from "../progress/without-win.js";
import { GAMES } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { boardTable, shareResult, standingInWords } from "../ui/daily.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";
import { FreshLeaderboard } from "../watch/fresh-leaderboard.js";

const REFRESH_MS = 2000;
const DAY_MS = 86_400_000;
const TIE_RULE = t(`Wins without a hint come first, fastest at the top, timed to the millisecond. An
  exact tie goes to fewer moves, and then to whoever finished earlier.`);

/** @param {string} gameId @param {string} day `today`, a date, a week or a month */
export async function showLeaderboard(gameId, day) {
  if (/^\d{4}-W?\d\d$/.test(day)) return showPeriodTable(gameId, day);
  let page = askedPage();
  const facts = site();
  const listing = h("section", "panel");
  const standing = h("section", "panel urgent");
  const spread = h("section", "panel");
  const countdown = h("strong", { role: "timer" });
  let nextDealAt = 0; // By this device's clock.

  const tick = () => setText(countdown, clockTime(nextDealAt - Date.now()));
  const path = `/api/leaderboard/${gameId}/${day}`;
  const source = new FreshLeaderboard(path);
  const query = () => `${pageQuery(page)}&${establishedQuery()}`;
  const copyResult = async () => {
    /** @type {Leaderboard} */
    const board = await read(`${path}?limit=0`);
    if (board.you) await shareResult(board, board.you, board);
  };
  const restart = () => {
    page = 1;
    showPageNumber(page);
    return refresh();
  };
  /** @returns {Promise<void>} */
  const refresh = async () => {
    const filtered = establishedOnly();
    const [board, { retention_days }] = await Promise.all([source.latest(query()), facts]);
    const kept = board.now < board.closes_at + retention_days * DAY_MS;
    if (filtered !== establishedOnly()) return;
    const pages = pageCount(board.total + board.unfinished_total);
    if (page > pages) {
      page = pages;
      showPageNumber(page);
      return refresh();
    }
    const midnight = Date.parse(shiftDay(utcDay(board.now), 1));
    nextDealAt = Date.now() + midnight - board.now;
    tick();
    const offset = pageOffset(page);
    const rows = [...board.entries, ...board.unfinished, board.you, board.your_unfinished];
    update(
      listing,
      dayHeading(board),
      (filtered || rows.some(Boolean)) && newcomerSwitch(restart),
      entries(board, { replays: board.deal !== null && kept, filtered }),
      withoutWin(board),
      rows.some((row) => row && !row.established) && newcomerNote(),
      paging(page, pages),
      dayActions(board, `/api/leaderboard/${gameId}/${board.day}`, { offset, filtered }),
    );
    update(standing, yourDay(board, filtered, copyResult));
    const counted = filtered && !board.you?.established ? { ...board, you: null } : board;
    update(spread, board.total > 0 && histogram(counted));
  };
  await refresh();
  showPage(
    t("{game} leaderboard", { game: GAMES[gameId].title }),
    h(
      "header",
      "page-head",
      h("h1", "", t("Daily leaderboard")),
      h("p", "", rich("Next deal in {time}", { time: countdown })),
    ),
    gameTabs(GAMES[gameId], (id) => `/leaderboard/${id}/${day}`),
    h("div", "columns", listing, h("div", "stack", standing, spread)),
  );
  setInterval(tick, 250);
  keepFresh(refresh, REFRESH_MS);
}

/** @param {Leaderboard} board */
function dayHeading({ game, day, now }) {
  const today = utcDay(now);
  /** @param {number} days */
  const pathOf = (days) => `/leaderboard/${game}/${shiftDay(day, days)}`;
  const title = day === today ? t("Today, {day}", { day: longDay(day) }) : longDay(day);
  return [
    dailyTabs(game, day, today, "day"),
    periodHeading(title, "day", pathOf(-1), day < today && pathOf(1)),
  ];
}

/** @param {Leaderboard} board @param {{replays: boolean, filtered: boolean}} options */
function entries(board, options) {
  return [
    !board.total && noWins(board, options.filtered),
    (board.entries.length > 0 || board.you) && [
      boardTable(board, options),
      h("p", "muted small", TIE_RULE),
    ],
  ];
}

/** @param {Leaderboard} board @param {boolean} filtered */
function noWins({ day, now }, filtered) {
  const today = utcDay(now);
  if (day > today) return h("p", "empty", t("This day is yet to come."));
  if (filtered) return nobodyEstablished();
  const text =
    day === today ? t("No wins yet today. First place is open.") : t("No wins on this day.");
  return h("p", "empty", text);
}

/** @param {Leaderboard} board @param {boolean} filtered @param {() => unknown} copyResult */
function yourDay(board, filtered, copyResult) {
  const { game, day, deal, you, attempt, now } = board;
  const isToday = day === utcDay(now);
  let text = t("Nobody played on this day.");
  if (deal !== null) text = t("This was deal #{deal}.", { deal: String(deal) });
  else if (day > utcDay(now)) text = t("Its deal comes at midnight, UTC.");
  else if (isToday) text = t("One deal for everyone, and one attempt each.");
  else if (now < board.closes_at) text = t("This deal stays secret until its day has closed.");
  return [
    h("h2", "", you ? t("Your result") : t("The deal")),
    you && h("p", "", standingInWords(board, filtered)),
    (!you || deal !== null) && h("p", "muted", text),
    actions(
      you && button(t("Copy my result"), copyResult, "primary"),
      attempt && !you && linkButton(t("Your attempt"), `/r/${attempt}`, "primary"),
      isToday && !attempt && linkButton(t("Play today’s deal"), `/daily/${game}`, "primary"),
      now >= board.closes_at && button(t("Play it unranked"), () => playPastDay(game, day)),
    ),
  ];
}

/** @param {Leaderboard} board */
function histogram({ histogram: bands, you, total }) {
  const tallest = Math.max(1, ...bands.map((band) => band.count));
  const bars = bands.map(({ from_ms: from, to_ms: to, count }) => {
    const mine = you && you.time_ms >= from && you.time_ms < (to ?? Infinity);
    const range =
      to === null
        ? t("{time} or more", { time: clockTime(from) })
        : t("{from} to {to}", { from: clockTime(from), to: clockTime(to) });
    const bar = h("span", "bar", count > 0 && count);
    bar.style.setProperty("--share", String(count / tallest));
    // Translators: range is a span of times, such as "2:00 to 3:00".
    const label = mine
      ? t("{range}: {count, plural, one {# win} other {# wins}}, yours included", { range, count })
      : t("{range}: {count, plural, one {# win} other {# wins}}", { range, count });
    return h(
      "div",
      { class: mine ? "mine" : null, role: "img", "aria-label": label, title: label },
      bar,
      h("span", "", from / 60_000, to === null && "+"),
    );
  });
  return [
    h(
      "h2",
      "",
      t("{count, plural, one {# win} other {# wins}}, by minutes taken", { count: total }),
    ),
    h("div", "histogram", bars),
  ];
}
