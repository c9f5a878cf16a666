// How a club's days, months and events are put into words, on its page and on the home page.
import { plural } from "../lib/format.js";
import { localTime } from "../tournament/words.js";

/** @param {string} month `YYYY-MM` */
export function longMonth(month) {
  return new Date(month).toLocaleDateString("en-GB", {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
}

/** `1 Sept – 20 Dec 2027`. @param {string} first `YYYY-MM-DD` @param {string} last */
export function dayRange(first, last) {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  return format.formatRange(new Date(first), new Date(last));
}

/** @param {TournamentSummary} event one that is not over */
export function eventTime({ state, round, starts_at, total }) {
  if (state === "running") return `On now, round ${round}`;
  const when = starts_at === null ? "Starts when an organiser says" : localTime(starts_at);
  return total ? `${when} · ${plural(total, "player")}` : when;
}

/** The link that starts or resumes today's deal.
 * @param {Club | OwnClub} club
 * @returns {{label: string, brief: string, href: string, due: boolean}} */
export function todaysStep({ id, today: { day, played, attempt } }) {
  if (!played)
    return { label: "Play today’s deal", brief: "Play", href: `/c/${id}/daily`, due: true };
  // It was played on the member's other device, whose race this one cannot open.
  if (!attempt)
    return { label: "Today’s table", brief: "Table", href: `/c/${id}?day=${day}`, due: false };
  const due = played === "playing";
  const label = due ? "Continue" : "Your result";
  return { label, brief: label, href: `/r/${attempt}`, due };
}
