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

/** @param {TournamentSummary} event one that is not over */
export function eventTime({ state, round, starts_at, total }) {
  if (state === "running") return `On now, round ${round}`;
  const when = starts_at === null ? "Starts when an organiser says" : localTime(starts_at);
  return total ? `${when} · ${plural(total, "player")}` : when;
}

/** The link that starts or resumes today's deal.
 * @param {Club | OwnClub} club @returns {{label: string, href: string, due: boolean}} */
export function todaysStep({ id, today: { played, attempt } }) {
  if (!played) return { label: "Play today’s deal", href: `/c/${id}/daily`, due: true };
  const due = played === "playing";
  return { label: due ? "Continue" : "Your result", href: `/r/${attempt}`, due };
}
