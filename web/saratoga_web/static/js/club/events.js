// A club's tournaments: upcoming, weekly and past.

import { h } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { termsForm } from "../tournament/form.js";
import { eventRow, resultRow } from "../tournament/rows.js";
import { withDifficulty } from "../tournament/words.js";
import { actions, button, linkButton, panel } from "../ui/controls.js";
import { confirmed, openForm } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";
import { leagueOffer, readLeagues } from "./leagues.js";
import { eventTime, timeOfWeek } from "./words.js";
import { zoneName } from "./zones.js";

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page */
export async function eventsSection(page) {
  /** @type {[ClubTournaments, LeagueSummary[]]} */
  const [{ upcoming, weekly, past, past_total }, leagues] = await Promise.all([
    page.read(`/tournaments?${page.range}`),
    page.organiser ? readLeagues(page) : [],
  ]);
  const none = page.organiser
    ? t("Nothing is planned. Pick an evening, once or every week.")
    : t("Nothing is planned. The club’s organisers can hold one.");
  const coming = panel(
    t("Coming up"),
    upcoming.length ? eventList(upcoming) : h("p", "muted", none),
    page.organiser &&
      actions(linkButton(t("Hold a tournament"), `/host?club=${page.club.id}`, "primary")),
  );
  coming.classList.add("urgent");
  const repeats = weekly.map((each) => weeklyRow(page, each));
  const results = panel(
    t("Results"),
    past.length
      ? h("ul", { class: "rows", "aria-label": t("Results") }, past.map(resultRow))
      : h("p", "empty", t("The club’s tournaments are kept here for good.")),
    page.paging(past_total),
  );
  const every = repeats.length > 0 && panel(t("Every week"), h("ul", "rows", repeats));
  const offer = leagueOffer(page, leagues, past[0]);
  return h("div", "columns", h("div", "stack", offer, results), h("div", "stack", coming, every));
}

/** @param {TournamentSummary[]} events */
export function eventList(events) {
  const rows = events.map((event) => {
    const look = event.state === "running" ? "small primary" : "small";
    // Translators: a button that opens a tournament's page.
    const open = linkButton(t("Open"), `/t/${event.id}`, look);
    return eventRow(event.id, event.name, eventTime(event), open);
  });
  return h("ul", { class: "rows", "aria-label": t("Coming up") }, rows);
}

/** @param {ClubPage} page @param {Weekly} weekly */
function weeklyRow({ club, organiser, refresh }, { id, name, weekday, time, terms }) {
  const path = `/api/clubs/${club.id}/weekly/${id}`;
  const edit = () => {
    const form = termsForm(
      { ...terms, club_generated_names: club.generated_names },
      { weekly: true },
    );
    const note = t("Changes apply to every week, and to the one coming up unless it has begun.");
    openForm(
      t("Weekly tournament"),
      [form.element, h("p", "muted small", note)],
      t("Save"),
      async () => {
        await asPlayer("PATCH", path, form.changes());
        await refresh();
        return undefined;
      },
    );
  };
  const stop = async () => {
    const effect = t("The one that is coming up stays, unless you cancel it on its own page.");
    if (
      !(await confirmed(
        rich("Stop repeating {name}?", { name: verbatim(name) }),
        effect,
        t("Stop repeating"),
      ))
    )
      return;
    await asPlayer("DELETE", path);
    await refresh();
  };
  const when = withDifficulty(`${timeOfWeek(weekday, time)} · ${zoneName(club.time_zone)}`, terms);
  // Translators: a button that stops a weekly tournament from repeating.
  const controls = [button(t("Edit"), edit, "small"), button(t("Stop"), stop, "small")];
  return eventRow(id, name, when, organiser && controls);
}
