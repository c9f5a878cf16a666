// How a club's days, months and events are put into words, on its page and on the home page.
import { LOCALE } from "../lib/language.js";
import { t, tc } from "../lib/words.js";
import { localTime, playerCount } from "../tournament/words.js";

/** @param {string} month `YYYY-MM` */
export function longMonth(month) {
  return new Date(month).toLocaleDateString(LOCALE, {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
}

/** `1 Sept – 20 Dec 2027`. @param {string} first `YYYY-MM-DD` @param {string} last */
export function dayRange(first, last) {
  const format = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeZone: "UTC" });
  return format.formatRange(new Date(first), new Date(last));
}

/** `Thursday 19:00`. @param {number} weekday 1 for Monday @param {string} time `HH:MM` */
export function timeOfWeek(weekday, time) {
  // That month began on a Monday.
  return new Date(`2024-01-0${weekday}T${time}Z`).toLocaleString(LOCALE, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
    timeZone: "UTC",
  });
}

/** @param {number} count */
export const memberCount = (count) =>
  t("{count, plural, one {# member} other {# members}}", { count });

/** @param {TournamentSummary} event one that is not over */
export function eventTime({ state, round, starts_at, total }) {
  if (state === "running") return t("On now, round {round}", { round });
  const when = starts_at === null ? t("Starts when an organiser says") : localTime(starts_at);
  return total ? `${when} · ${playerCount(total)}` : when;
}

/** The link that starts or resumes today's deal.
 * @param {Club | OwnClub} club
 * @returns {{label: string, brief: string, href: string, due: boolean}} */
export function todaysStep({ id, today: { day, played, attempt } }) {
  if (!played)
    return { label: t("Play today’s deal"), brief: t("Play"), href: `/c/${id}/daily`, due: true };
  // It was played on the member's other device, whose race this one cannot open.
  if (!attempt)
    return {
      label: t("Today’s table"),
      brief: tc("standings", "Table"),
      href: `/c/${id}?day=${day}`,
      due: false,
    };
  const due = played === "playing";
  const label = due ? t("Continue") : t("Your result");
  return { label, brief: label, href: `/r/${attempt}`, due };
}
