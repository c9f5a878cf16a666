import { h, setText } from "../lib/dom.js";
import { rich, t, tc } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { explain } from "../net/http.js";
import { identity } from "../net/identity.js";
import { button, chooser, iconButton } from "../ui/controls.js";
import { closeDialogs, openDialog, textField } from "../ui/dialog.js";
import { verbatim } from "../ui/names.js";
import { toast } from "../ui/notices.js";

/** @typedef {{player?: string, race?: string, tournament?: string, club?: string}} Target */
/** @typedef {Named & {id: string}} Person */

const MAX_TEXT = 500;
const REASONS = {
  cheating: t("Cheating"),
  name: t("An offensive name"),
  spam: t("Spam or advertising"),
  other: t("Something else"),
};

/** @param {string | null} name */
const titleOf = (name) => (name ? t("Report {name}", { name }) : t("Report this race"));

/** As for `openReport`.
 * @param {Target} target @param {string | null} name @param {Person[]} [people] */
export function reportButton(target, name, people) {
  const open = () => openReport(target, name, people);
  // Translators: a button that tells the moderators about a player or a race.
  return button(t("Report"), open, "quiet small report", { "aria-label": titleOf(name) });
}

/** For a row of a table. @param {Target} target @param {string} name */
export function reportIcon(target, name) {
  const open = () => openReport(target, name);
  return iconButton("alert", titleOf(name), open, { class: "button quiet square report" });
}

/**
 * @param {Target} target
 * @param {string | null} name of a player, a club or a tournament; null for a race
 * @param {Person[]} [people] as for `reportForm`
 */
export function openReport(target, name, people) {
  const title = name ? rich("Report {name}", { name: verbatim(name) }) : titleOf(null);
  openDialog(title, reportForm(target, people));
}

/**
 * For a dialog. Tapping a reason sends the report, and closes it.
 * @param {Target} target
 * @param {Person[]} [people] those in it, of whom the reporter may pick one
 */
export function reportForm(target, people = []) {
  const others = people.filter(({ id, bot, tag }) => tag && !bot && id !== identity()?.id);
  let player = target.player ?? (target.race && others.length === 1 ? others[0].id : "");
  const choices = Object.fromEntries(others.map((each) => [each.id, `${each.name} #${each.tag}`]));
  const who =
    others.length > 0 &&
    chooser(
      tc("whom a report is about", "About"),
      { "": t("Nobody in particular"), ...choices },
      player,
      (id) => {
        player = id;
      },
    );
  const note = textField(t("A note for the moderators (optional)"), { maxlength: MAX_TEXT });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {string} reason */
  const send = async (reason) => {
    const text = note.input.value.trim() || undefined;
    try {
      await asPlayer("POST", "/api/reports", {
        ...target,
        player: player || undefined,
        reason,
        text,
      });
    } catch (error) {
      return setText(problem, explain(error));
    }
    if (problem.isConnected) closeDialogs();
    toast(t("Thank you. Your report is with the moderators."));
  };
  const reasons = Object.entries(REASONS).map(([id, label]) => button(label, () => send(id)));
  return [
    who,
    note.field,
    h("p", "muted small", t("Tap a reason to send it. Only moderators see who reported.")),
    h("div", "report-reasons", reasons),
    problem,
  ];
}
