// The daily deal's pages: a day's table, a week's, a month's, and the calendar.

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { shiftDay } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { t } from "../lib/words.js";

/** @typedef {"day" | "week" | "month"} Period */

const WEEK_MS = 7 * 86_400_000;
const STEPS = {
  day: [t("Previous day"), t("Next day")],
  week: [t("Previous week"), t("Next week")],
  month: [t("Previous month"), t("Next month")],
};

/** 0 for a Monday. @param {string} day */
export const weekday = (day) => (new Date(day).getUTCDay() + 6) % 7;

/** The ISO week, such as `2030-W24`. It belongs to the year of its Thursday. @param {string} day */
export function weekOf(day) {
  const thursday = shiftDay(day, 3 - weekday(day));
  const year = thursday.slice(0, 4);
  const week = 1 + Math.floor((Date.parse(thursday) - Date.parse(`${year}-01-01`)) / WEEK_MS);
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/** @param {string} day */
export const monthOf = (day) => day.slice(0, 7);

/** @param {string} day */
export const monthName = (day) =>
  new Date(day).toLocaleDateString(LOCALE, { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {string} game @param {string} last the last day on show @param {string} today
 * @param {Period | "calendar"} current */
export function dailyTabs(game, last, today, current) {
  const [day] = [last, today].sort();
  const tabs = [
    ["day", t("Day"), `/leaderboard/${game}/${day}`],
    ["week", t("Week"), `/leaderboard/${game}/${weekOf(day)}`],
    ["month", t("Month"), `/leaderboard/${game}/${monthOf(day)}`],
    ["calendar", t("Calendar"), `/calendar/${game}?month=${monthOf(day)}`],
  ].map(([tab, label, href]) => h("a", { href, "aria-current": tab === current && "page" }, label));
  return h("nav", { class: "periods", "aria-label": t("Periods") }, tabs);
}

/** A heading between links to the period before and, if there is one, after.
 * @param {Child} title @param {Period} unit @param {string} earlier @param {string | false} later */
export function periodHeading(title, unit, earlier, later) {
  /** @param {"back" | "forward"} name @param {string} label @param {string} href */
  const step = (name, label, href) =>
    h("a", { class: "button quiet square", href, "aria-label": label }, icon(name));
  return h(
    "div",
    "split",
    h("h2", "grow", title),
    step("back", STEPS[unit][0], earlier),
    later && step("forward", STEPS[unit][1], later),
  );
}
