// Asks a newcomer for their name, so that nobody arrives under a made-up one unawares.

import { h, setText } from "../lib/dom.js";
import { isRandomName } from "../lib/random-name.js";
import { device } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { read, rename } from "../net/api.js";
import { explain } from "../net/http.js";
import { identity, playerName } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { openDialog, textField } from "../ui/dialog.js";
import { namesAreGenerated, verbatim } from "../ui/names.js";

/** @param {string} name */
const isUnchosen = (name) => isRandomName(name) && device.get("keptName") !== name;

/**
 * A form that gives this browser's player the name that is typed, and then goes on.
 * @param {string} label of its button @param {() => Promise<unknown> | unknown} goOn
 * @param {(name: string) => Promise<string | undefined>} [objection] to a name, before it is taken
 */
export function nameForm(label, goOn, objection) {
  const own = playerName();
  const { input, field } = textField(t("Your name"), {
    value: isUnchosen(own) ? "" : own,
    dir: "auto",
    autocomplete: "name",
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", label);
  const submit = async () => {
    const name = input.value.trim();
    if (!name) return t("Type your name first.");
    const reason = await objection?.(name);
    if (reason) return reason;
    if (name !== identity()?.name) await rename(name);
    device.set("keptName", playerName());
    await goOn();
    return "";
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.disabled) return;
    send.disabled = true;
    setText(problem, await submit().catch(explain));
    send.disabled = false;
  };
  const keep = () => {
    input.value = own;
    send.click();
  };
  return h(
    "form",
    { class: "name-form", onsubmit },
    field,
    h("p", "muted small", t("Other players see this name, here and on the site’s leaderboards.")),
    problem,
    send,
    isUnchosen(own) &&
      button(h("span", "", rich("Stay as {name}", { name: verbatim(own) })), keep, "plain"),
  );
}

/** Before joining. False if they think better of it.
 * @param {{id: string, club: string | null}} tournament @returns {Promise<boolean>} */
export async function askName({ id, club }) {
  if (namesAreGenerated() || !isUnchosen(playerName())) return true;
  if (club) {
    /** @type {OwnJoinRequest} */
    const { name } = await read(`/api/tournaments/${id}/request`);
    if (name && !isUnchosen(name)) return true; // An organiser has named them.
  }
  const form = nameForm(t("Continue"), () => dialog.close("named"));
  const dialog = openDialog(t("What is your name?"), form);
  dialog.querySelector("input")?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "named"));
  });
}
