// A club's tournaments: upcoming, weekly and past.
import { h } from "../lib/dom.js";
import { asPlayer } from "../net/api.js";
import { termsForm } from "../tournament/form.js";
import { eventRow, resultRow } from "../tournament/rows.js";
import { actions, button, linkButton, panel } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";
import { leagueOffer, readLeagues } from "./leagues.js";
import { eventTime } from "./words.js";
import { zoneName } from "./zones.js";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page */
export async function eventsSection(page) {
  /** @type {[ClubTournaments, LeagueSummary[]]} */
  const [{ upcoming, weekly, past, past_total }, leagues] = await Promise.all([
    page.read(`/tournaments?${page.range}`),
    page.organiser ? readLeagues(page) : [],
  ]);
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
  const offer = leagueOffer(page, leagues, past[0]);
  return h("div", "columns", h("div", "stack", offer, results), h("div", "stack", coming, every));
}

/** @param {TournamentSummary[]} events */
export function eventList(events) {
  const rows = events.map((event) => {
    const look = event.state === "running" ? "small primary" : "small";
    const open = linkButton("Open", `/t/${event.id}`, look);
    return eventRow(event.id, event.name, eventTime(event), open);
  });
  return h("ul", { class: "rows", "aria-label": "Coming up" }, rows);
}

/** @param {ClubPage} page @param {Weekly} weekly */
function weeklyRow({ club, organiser, refresh }, { id, name, weekday, time, terms }) {
  const path = `/api/clubs/${club.id}/weekly/${id}`;
  const edit = () => {
    const form = termsForm(
      { ...terms, club_generated_names: club.generated_names },
      { weekly: true },
    );
    const note = "Changes apply to every week, and to the one coming up unless it has begun.";
    openForm("Weekly tournament", [form.element, h("p", "muted small", note)], "Save", async () => {
      await asPlayer("PATCH", path, form.changes());
      await refresh();
      return undefined;
    });
  };
  const stop = async () => {
    const effect = "The one that is coming up stays, unless you cancel it on its own page.";
    if (!(await confirmed(["Stop repeating ", verbatim(name), "?"], effect, "Stop repeating")))
      return;
    await asPlayer("DELETE", path);
    await refresh();
  };
  const when = `${WEEKDAYS[weekday - 1]}s at ${time}, ${zoneName(club.time_zone)}`;
  const controls = [button("Edit", edit, "small"), button("Stop", stop, "small")];
  return eventRow(id, name, when, organiser && controls);
}
