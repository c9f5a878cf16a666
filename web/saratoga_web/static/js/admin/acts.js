// The buttons by which a moderator acts. Whatever is hard to undo asks first.
import { h } from "../lib/dom.js";
import { asMyself } from "../net/api.js";
import { button } from "../ui/controls.js";
import { openForm, textField } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";
import { toast } from "../ui/notices.js";

/** @typedef {(outcome: string) => unknown} Then called once it is done, with such as "Banned." */

/** @param {string} path @param {string} [method] @param {object} [body] */
export const admin = (path, method = "GET", body) => asMyself(method, `/api/admin/${path}`, body);

/**
 * @param {string} label @param {string} path @param {string} outcome @param {Then} then
 * @param {{body?: object, method?: string, look?: string, whom?: string, effect?: string,
 *   name?: string}} [options] with an `effect` it asks first, and with a `name` it asks for one
 */
export function act(label, path, outcome, then, options = {}) {
  const { body, method = "POST", look = "", whom, effect, name } = options;
  /** @param {object} [answers] */
  const send = async (answers) => {
    await admin(path, method, { ...body, ...answers });
    toast(outcome);
    // The act stands even if the page cannot be brought up to date.
    Promise.resolve(then(outcome)).catch(() => location.reload());
    return undefined;
  };
  const ask = () => {
    const named = name === undefined ? null : textField("New name", { value: name, dir: "auto" });
    const reason = textField("Reason, for the log (optional)", { maxlength: 500 });
    const fields = [h("p", "", whom && [verbatim(whom), ": "], effect), named?.field, reason.field];
    openForm(`${label}?`, fields, label, () =>
      send({ reason: reason.input.value, name: named?.input.value }),
    );

    const dialog = document.querySelector("dialog[open]");
    dialog?.classList.add("console-sheet");
    if (look === "danger") dialog?.querySelector(".primary")?.classList.replace("primary", look);
  };
  return button(label, () => (effect ? ask() : send()), look);
}

/** @param {RaceFile} race @param {ResultFile} result @param {Then} then */
export function rulings(race, { id, name, ruling }, then) {
  const path = `races/${race.id}`;
  const body = { player: id, seen: ruling };
  const effect = "the result comes off the tables and ratings. It can be reinstated.";
  return (
    ruling && [
      ruling !== "counts" &&
        act("Reinstate", `${path}/reinstate`, "Reinstated.", then, { body, look: "primary" }),
      ruling !== "struck" &&
        act("Strike", `${path}/strike`, "Struck.", then, {
          body,
          whom: name,
          effect,
          look: "danger",
        }),
    ]
  );
}

/** @param {string} id @param {string} whom @param {string} effect @param {Then} then */
export function ban(id, whom, effect, then) {
  return act("Ban", `players/${id}/ban`, "Banned.", then, { whom, effect, look: "danger" });
}

/** @param {PlayerFile} player @param {Then} then */
export function playerActs({ id, name: whom, banned, name_locked, generated_name }, then) {
  const path = `players/${id}`;
  const locked = "the new name is locked until a moderator allows renaming.";
  const effect = `they are locked out, their results are hidden, and their recent opponents’ ratings
    are put back. A ban can be lifted.`;
  const lifted = "they can play again, and their results and rated matches count again.";
  return [
    act("Rename", `${path}/rename`, "Renamed.", then, {
      whom,
      effect: locked,
      name: generated_name,
    }),
    name_locked && act("Allow renaming", `${path}/allow-rename`, "Name unlocked.", then),
    banned
      ? act("Unban", `${path}/unban`, "Unbanned.", then, { whom, effect: lifted })
      : ban(id, whom, effect, then),
  ];
}

/** @param {TournamentFile | ClubFile} group @param {Then} then */
export function groupActs(group, then) {
  const isClub = "members" in group;
  const [kind, whom] = [isClub ? "club" : "tournament", group.name];
  const path = `${kind}s/${group.id}`;
  const [label, end, outcome, effect] = isClub
    ? ["Delete club", "delete", "Deleted.", "its tables and tournaments go too, for good."]
    : ["Cancel tournament", "cancel", "Cancelled.", "it ends now, with no winner, for good."];
  const renaming = { whom, effect: "everyone sees the new name at once.", name: "" };
  return [
    act(`Rename ${kind}`, `${path}/rename`, "Renamed.", then, renaming),
    (isClub || group.state !== "over") &&
      act(label, `${path}/${end}`, outcome, then, { whom, effect, look: "danger" }),
  ];
}
