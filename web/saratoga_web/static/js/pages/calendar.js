import { h } from "../lib/dom.js";
import { clockTime, longDay, shiftDay, utcDay } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { dailyTabs, monthName, monthOf, periodHeading, weekday } from "../progress/daily-tabs.js";
import { playPastDay } from "../progress/past-day.js";
import { GAMES } from "../rules/games.js";
import { actions, button, linkButton, panel, stat } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";
import { score } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";
import { abbreviated } from "../watch/abbreviated.js";

const WEEKDAYS = Array.from({ length: 7 }, (_, index) =>
  // 2024 began on a Monday.
  new Date(2024, 0, 1 + index).toLocaleDateString(LOCALE, { weekday: "short" }),
);
const HOW = t(`Days are UTC days. Pick any that has closed to play its deal, unranked. A day played
  only in that way has a dashed edge.`);

/** @typedef {CalendarDay & {unranked?: DayResult, playing?: string}} Day */

/** @param {string} game */
export async function showCalendar(game) {
  const asked = new URLSearchParams(location.search).get("month") ?? "current";
  /** @type {Calendar} */
  const calendar = await read(`/api/calendar/${game}/${encodeURIComponent(asked)}`);
  const { month, now, unranked, playing } = calendar;
  const days = calendar.days.map((entry) => ({
    ...entry,
    unranked: unranked[entry.day],
    playing: playing[entry.day],
  }));
  const today = utcDay(now);
  const [first, last] = [days[0].day, days[days.length - 1].day];
  /** @param {string} day */
  const pathOf = (day) => `/calendar/${game}?month=${monthOf(day)}`;
  const grid = h(
    "div",
    "calendar",
    WEEKDAYS.map((name) => h("span", { class: "weekday", "aria-hidden": "true" }, name)),
    Array.from({ length: weekday(first) }, () => h("span")),
    days.map((day) => square(game, day, today)),
  );
  const played = days.filter((day) => day.result);
  const madeUp = days.filter((day) => day.unranked && !day.result).length;
  const won = played.filter((day) => day.result?.time_ms !== null);
  showPage(
    t("{game} calendar", { game: GAMES[game].title }),
    h("header", "page-head", h("h1", "", t("Daily calendar"))),
    gameTabs(GAMES[game], (id) => `/calendar/${id}?month=${month}`),
    h(
      "div",
      "columns",
      h(
        "section",
        "panel",
        dailyTabs(game, last, today, "calendar"),
        periodHeading(
          monthName(first),
          "month",
          pathOf(shiftDay(first, -1)),
          last < today && pathOf(shiftDay(last, 1)),
        ),
        grid,
      ),
      panel(
        t("Your month"),
        h(
          "div",
          "stats",
          stat(played.length, t("played")),
          stat(won.length, t("won")),
          madeUp > 0 && stat(madeUp, t("unranked")),
        ),
        h("p", "muted", HOW),
        linkButton(t("Today’s deal"), `/daily/${game}`, "primary"),
      ),
    ),
  );
}

/** @param {Variant} game @param {DayResult} result */
function resultInWords(game, result, ranked = true) {
  if (result.time_ms !== null) {
    const time = score(result, game);
    return ranked ? t("Won in {time}.", { time }) : t("Won unranked in {time}.", { time });
  }
  if (result.home === game.goal) return t("Cleared, but the result does not count.");
  const cards = tallyWords({ game: game.id }).cards(result.home);
  // Translators: cards is such as "12 cards home".
  return ranked ? t("Played: {cards}.", { cards }) : t("Played unranked: {cards}.", { cards });
}

/** @param {string} game @param {Day} entry */
function dayInWords(game, { result, unranked, playing, closed }) {
  const facts = [
    result && resultInWords(GAMES[game], result),
    unranked && resultInWords(GAMES[game], unranked, false),
    playing &&
      (result || closed ? t("An unranked game is under way.") : t("Your attempt is under way.")),
  ];
  return facts.filter(Boolean).join(" ") || t("Not played.");
}

/** @param {string} game @param {Day} entry @param {string} today */
function square(game, entry, today) {
  const { day, result, unranked, playing } = entry;
  const shown = result ?? unranked;
  const note =
    shown && (shown.time_ms === null ? score(shown, GAMES[game]) : clockTime(shown.time_ms));
  const look = [
    shown ? (shown.time_ms === null ? "played" : "won") : playing && "played",
    !result && unranked && "unranked",
  ];
  const attributes = {
    class: ["day", ...look].filter(Boolean).join(" "),
    "aria-current": day === today && "date",
    disabled: day > today,
    onclick: () => openDay(game, entry, today),
  };
  const short = [h("strong", "", Number(day.slice(8))), h("small", "", note ?? (playing && "…"))];
  return h("button", attributes, abbreviated(short, `${longDay(day)}. ${dayInWords(game, entry)}`));
}

/** @param {string} game @param {Day} entry @param {string} today */
function openDay(game, entry, today) {
  const { day, closed, result, playing } = entry;
  const start = closed
    ? button(t("Play it unranked"), () => playPastDay(game, day), playing ? "" : "primary")
    : day === today &&
      !result &&
      !playing &&
      linkButton(t("Play today’s deal"), `/daily/${game}`, "primary");
  const pending =
    !closed && day !== today && ` ${t("Its deal opens when it closes, at 01:00 UTC.")}`;
  openDialog(
    longDay(day),
    h("p", "", dayInWords(game, entry), pending),
    actions(
      linkButton(t("Leaderboard"), `/leaderboard/${game}/${day}`),
      start,
      playing && linkButton(t("Continue"), `/r/${playing}`, "primary"),
    ),
  );
}
