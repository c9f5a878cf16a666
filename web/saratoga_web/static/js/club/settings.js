// A club's settings, as they are chosen at its founding and changed later.

import { h } from "../lib/dom.js";
import { rich, t, tc } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { button, chooser } from "../ui/controls.js";
import { openForm, textField } from "../ui/dialog.js";
import { difficultyChooser } from "../ui/difficulty.js";
import { gameChooser } from "../ui/game-choice.js";
import { generatedNamesChoice, verbatim } from "../ui/names.js";
import { ALIKE } from "./alike.js";
import { zoneChoices } from "./zones.js";

/** @typedef {Pick<Club, "name" | "game" | "difficulty" | "time_zone" | "generated_names">} ClubSettings */

/** @param {ClubSettings} initial */
export function settingsFields(initial) {
  let { game, difficulty, time_zone, generated_names } = initial;
  const name = textField(t("Club name"), { value: initial.name, dir: "auto", required: true });
  const fields = h(
    "div",
    "fields club-fields",
    name.field,
    gameChooser(t("Daily game"), game, (chosen) => {
      game = chosen;
    }),
    difficultyChooser(difficulty, (chosen) => {
      difficulty = chosen;
    }),
    chooser(t("Time zone"), zoneChoices(time_zone), time_zone, (chosen) => {
      time_zone = chosen;
    }),
    generatedNamesChoice(generated_names, (on) => {
      generated_names = on;
    }),
  );
  return {
    fields,
    read: () => ({ name: name.input.value, game, difficulty, time_zone, generated_names }),
  };
}

/** @param {Club} club @param {() => Promise<unknown>} refresh */
export function openSettings(club, refresh) {
  const { fields, read } = settingsFields(club);
  const notice = noticeField(club);
  const note = t(
    "A new game, difficulty or time zone applies from the next day that nobody has opened.",
  );
  const save = async () => {
    // Only what was changed here, so as not to undo another organiser's change.
    const before = /** @type {Record<string, unknown>} */ ({ ...club });
    const chosen = { ...read(), notice: notice.input.value };
    const changes = Object.entries(chosen).filter(([key, value]) => value !== before[key]);
    await asPlayer("PATCH", `/api/clubs/${club.id}`, Object.fromEntries(changes));
    await refresh();
    return undefined;
  };
  const remove = button(t("Delete this club"), () => openDeletion(club), "plain loss");
  const form = [notice.field, fields, h("p", "muted small", note), h("p", "", remove)];
  openForm(t("Club settings"), form, t("Save"), save);
}

/** @param {Club} club */
function noticeField({ notice }) {
  // Translators: an example of a notice. Use a meeting place that is usual for your readers.
  const placeholder = t("Thursday, 7 pm, church hall");
  const input = h("textarea", { rows: 3, dir: "auto", placeholder }, notice);
  return { input, field: h("label", "field stacked notice-field", t("Pinned notice"), input) };
}

/** @param {Club} club @param {() => Promise<unknown>} refresh */
export function editNotice(club, refresh) {
  const { input, field } = noticeField(club);
  const save = async () => {
    await asPlayer("PATCH", `/api/clubs/${club.id}`, { notice: input.value });
    await refresh();
    return undefined;
  };
  const note = t(
    "Members see it on the club’s page and on their home page. Empty it to take it down.",
  );
  openForm(t("The club’s notice"), [field, h("p", "muted small", note)], t("Save"), save);
  input.focus();
}

/** @param {Club} club */
function openDeletion({ id, name }) {
  const word = tc("the word that is typed to confirm", "delete");
  const { input, field } = textField(t("Type “{word}” to confirm", { word }), {
    autocapitalize: "off",
  });
  const loss = rich(
    "{club} goes for everyone and for good, with its tables, seasons and tournaments.",
    { club: verbatim(name) },
  );
  const remove = async () => {
    if (ALIKE.compare(input.value, word)) return t("Type the word “{word}” first.", { word });
    await asPlayer("DELETE", `/api/clubs/${id}`);
    location.replace("/clubs");
  };
  openForm(t("Delete this club?"), [h("p", "", loss), field], t("Delete"), remove);
}
