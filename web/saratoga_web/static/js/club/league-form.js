// Starting, changing and deleting a league.

import { h } from "../lib/dom.js";
import { shiftDay, utcDay } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { button, chooser } from "../ui/controls.js";
import { confirmed, openForm, textField } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";

const MONTHS_AHEAD = 3;
const MOST_BEST_OFFERED = 52;

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** A term that takes in every tournament since the last league, so that it can be accepted as it is.
 * @param {ClubPage} page @param {LeagueSummary[]} leagues */
function suggestion(page, leagues) {
  const [today, ends] = [page.club.today.day, leagues.map((league) => league.last_day).sort()];
  const lastEnd = ends.pop();
  const first_day = lastEnd ? shiftDay(lastEnd, 1) : page.dayOf(page.club.created_at);
  const from = new Date(Math.max(Date.parse(first_day), Date.parse(today)));
  const last_day = utcDay(from.setUTCMonth(from.getUTCMonth() + MONTHS_AHEAD + 1, 0));
  const name = leagues.length
    ? t("League {number}", { number: leagues.length + 1 })
    : t("Club league");
  return { name, first_day, last_day, best: null };
}

/** @param {ClubPage} page @param {LeagueSummary[]} leagues @param {LeagueSummary} [league] to edit */
export function openLeagueForm(page, leagues, league) {
  const before = league ?? suggestion(page, leagues);
  const path = `/api/clubs/${page.club.id}/leagues`;
  const name = textField(t("League name"), { value: before.name, dir: "auto", required: true });
  /** @param {string} label @param {string} value */
  const dayField = (label, value) =>
    textField(label, { type: "date", value, max: "9999-12-31", required: true });
  const [first, last] = [
    dayField(t("First day"), before.first_day),
    dayField(t("Last day"), before.last_day),
  ];
  let best = before.best ?? 0;
  const counts = [...Array(MOST_BEST_OFFERED + 1).keys(), best];
  const choices = counts.map((count) => [
    count,
    count ? t("Each player’s best {count}", { count }) : t("All of them"),
  ]);
  const which = chooser(
    t("Tournaments that count"),
    Object.fromEntries(choices),
    best,
    (chosen) => {
      best = Number(chosen);
    },
  );
  which.classList.add("stacked");
  const save = async () => {
    const terms = {
      name: name.input.value,
      first_day: first.input.value,
      last_day: last.input.value,
      best: best || null,
    };
    if (league) {
      // Only what was changed here, so as not to undo another organiser's change.
      const old = /** @type {Record<string, unknown>} */ ({ ...league });
      const changes = Object.entries(terms).filter(([key, value]) => value !== old[key]);
      await asPlayer("PATCH", `${path}/${league.id}`, Object.fromEntries(changes));
      await page.refresh();
    } else location.assign(page.leagueUrl((await asPlayer("POST", path, terms)).id));
    return undefined;
  };
  /** @param {LeagueSummary} doomed */
  const remove = async (doomed) => {
    const effect = t(
      "Its tournaments and their results stay, and a new league can count them again.",
    );
    if (
      !(await confirmed(
        rich("Delete {name}?", { name: verbatim(doomed.name) }),
        effect,
        t("Delete"),
      ))
    )
      return;
    await asPlayer("DELETE", `${path}/${doomed.id}`);
    location.replace(`/c/${page.club.id}/leagues`);
  };
  const note = t(
    "Counting only the best few forgives a missed evening. You can change all this later.",
  );
  const fields = [
    name.field,
    h("div", "league-days", first.field, last.field),
    which,
    h("p", "muted small", note),
    league &&
      h(
        "p",
        "",
        button(t("Delete this league"), () => remove(league), "plain loss"),
      ),
  ];
  openForm(
    league ? t("Edit the league") : t("New league"),
    fields,
    league ? t("Save") : t("Start the league"),
    save,
  );
}
