// A club's tournaments: those to come, those that repeat, and the results of the rest.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { asPlayer } from "../net/api.js";
import { actions, button, linkButton, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";
import { championsOf } from "./season.js";
import { eventTime, zoneName } from "./words.js";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page */
export async function eventsSection(page) {
  /** @type {ClubTournaments} */
  const { upcoming, weekly, past, past_total } = await page.read(`/tournaments?${page.range}`);
  const none = page.organiser
    ? "Nothing is planned. Pick an evening, once or every week."
    : "Nothing is planned. The club’s organisers can hold one.";
  const coming = panel(
    "Coming up",
    upcoming.length ? eventList(upcoming) : h("p", "muted", none),
    page.organiser &&
      actions(linkButton("Hold a tournament", `/host?club=${page.club.id}`, "primary")),
  );
  coming.classList.add("urgent");
  const repeats = weekly.map((each) => weeklyRow(page, each));
  const results = panel(
    "Results",
    past.length
      ? h("ul", { class: "rows", "aria-label": "Results" }, past.map(resultRow))
      : h("p", "empty", "The club’s tournaments are kept here for good."),
    page.paging(past_total),
  );
  const every = repeats.length > 0 && panel("Every week", h("ul", "rows", repeats));
  return h("div", "columns", results, h("div", "stack", coming, every));
}

/** @param {string} key @param {string} name @param {Child} detail @param {Child} control */
function row(key, name, detail, control) {
  const words = h("span", "grow", verbatim(name), " ", h("span", "detail", detail));
  return h("li", { "data-key": key }, words, control);
}

/** @param {TournamentSummary[]} events */
export function eventList(events) {
  const rows = events.map((event) => {
    const look = event.state === "running" ? "small primary" : "small";
    return row(event.id, event.name, eventTime(event), linkButton("Open", `/t/${event.id}`, look));
  });
  return h("ul", { class: "rows", "aria-label": "Coming up" }, rows);
}

/** @param {TournamentSummary} event */
function resultRow({ id, name, ended_at, total, champions }) {
  const date = new Date(Number(ended_at)).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const winner = champions.length > 0 && [" · won by ", championsOf(champions)];
  const detail = [date, " · ", plural(total, "player"), winner];
  return row(id, name, detail, linkButton("Table", `/t/${id}`, "small"));
}

/** @param {ClubPage} page @param {Weekly} weekly */
function weeklyRow({ club, organiser, refresh }, { id, name, weekday, time }) {
  const stop = async () => {
    const effect = "The one that is coming up stays, unless you cancel it on its own page.";
    if (!(await confirmed(["Stop repeating ", verbatim(name), "?"], effect, "Stop repeating")))
      return;
    await asPlayer("DELETE", `/api/clubs/${club.id}/weekly/${id}`);
    await refresh();
  };
  const when = `${WEEKDAYS[weekday - 1]}s at ${time}, ${zoneName(club.time_zone)}`;
  return row(id, name, when, organiser && button("Stop", stop, "small"));
}
