// The daily deal's pages: a day's table, a week's, a month's, and the calendar.
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { shiftDay } from "../lib/format.js";

const WEEK_MS = 7 * 86_400_000;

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
  new Date(day).toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {string} game @param {string} last the last day on show @param {string} today
 * @param {"Day" | "Week" | "Month" | "Calendar"} current */
export function dailyTabs(game, last, today, current) {
  const [day] = [last, today].sort();
  const paths = {
    Day: `/leaderboard/${game}/${day}`,
    Week: `/leaderboard/${game}/${weekOf(day)}`,
    Month: `/leaderboard/${game}/${monthOf(day)}`,
    Calendar: `/calendar/${game}?month=${monthOf(day)}`,
  };
  const tabs = Object.entries(paths).map(([label, href]) =>
    h("a", { href, "aria-current": label === current && "page" }, label),
  );
  return h("nav", { class: "periods", "aria-label": "Periods" }, tabs);
}

/** A heading between links to the period before and, if there is one, after.
 * @param {Child} title @param {string} unit @param {string} earlier @param {string | false} later */
export function periodHeading(title, unit, earlier, later) {
  /** @param {"back" | "forward"} name @param {string} label @param {string} href */
  const step = (name, label, href) =>
    h("a", { class: "button quiet square", href, "aria-label": `${label} ${unit}` }, icon(name));
  return h(
    "div",
    "split",
    h("h2", "grow", title),
    step("back", "Previous", earlier),
    later && step("forward", "Next", later),
  );
}
