// The part of a tournament's form that is folded away.

import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { t, tc } from "../lib/words.js";
import { checkbox, chooser } from "../ui/controls.js";
import { generatedNamesChoice } from "../ui/names.js";
import { graceChooser } from "../ui/new-race.js";
import { isOnTrust, ON_TRUST } from "./status.js";

/** @typedef {Terms & {inTeams: boolean, club_generated_names?: boolean}} Choices */
/** @typedef {[name: keyof Choices | null, Child, applies?: (choices: Choices) => unknown]} Row */

// Translators: this and the two beside it are formats of a tournament.
const FORMATS = { points: t("Race for points"), relaxed: t("Relaxed"), knockout: t("Knockout") };
const DELAYS_S = [0, 15, 30, 60, 120];
export const TIME_LIMITS_S = [180, 300, 420, 600, 900, 1200, 1800, 2700];
const ROUNDS = Array.from({ length: 20 }, (_, n) => n + 1);

/** Whether everyone gets the whole time limit. @param {Terms} terms */
export const givesFullTime = ({ format, handicaps }) => format === "relaxed" || handicaps;

/**
 * @param {Choices} first @param {(change: Partial<Choices>) => void} set
 * @param {{begun: boolean, fewestRounds: number}} options
 */
export function moreSettings(first, set, { begun, fewestRounds }) {
  /** @param {string} label @param {"time_limit_s" | "pause_s" | "spectator_delay_s"} name
   * @param {number[]} lengths @param {Row[2]} [applies] @returns {Row} */
  const seconds = (label, name, lengths, applies) => {
    const options = [...lengths, first[name]].map((s) => [
      s,
      s ? duration(s) : tc("no delay", "None"),
    ]);
    const field = chooser(label, Object.fromEntries(options), "", (s) => set({ [name]: +s }));
    return [name, field, applies];
  };
  /** @param {string} label @param {keyof Choices} name @param {Row[2]} [applies]
   * @param {string} [effect] @returns {Row} */
  const tick = (label, name, applies, effect) => {
    const box = checkbox(label, false, (on) => set({ [name]: on }));
    return [name, [box, effect && h("p", "muted small", effect)], applies];
  };
  const counts = Object.fromEntries(ROUNDS.flatMap((n) => (n < fewestRounds ? [] : [[n, `${n}`]])));
  const format = chooser(t("Format"), FORMATS, "", (value) =>
    set({ format: /** @type {Terms["format"]} */ (value) }),
  );
  const rounds = chooser(t("Rounds"), counts, "", (value) => set({ rounds: Number(value) }));
  /** @type {Row[]} */
  const rows = [
    ["rounds", rounds, ({ format }) => format !== "knockout"],
    seconds(t("Time limit"), "time_limit_s", TIME_LIMITS_S),
    [
      "grace_s",
      graceChooser(first.grace_s, (grace_s) => set({ grace_s })),
      (c) => !givesFullTime(c),
    ],
    seconds(t("Break between rounds"), "pause_s", [10, 30, 60, 120, 300, 600]),
    ["format", format, () => !begun],
    tick(t("Allow hints"), "hints", ({ format }) => format === "relaxed"),
    // Translators: as in golf: only part of a slower player's time counts.
    tick(t("Handicaps"), "handicaps", ({ club, format }) => club && format !== "relaxed"),
    tick(t("Play in teams"), "inTeams", () => !begun),
    tick(
      t("Players choose their team"),
      "team_choice",
      ({ teams }) => teams,
      t("Otherwise they are shared out evenly as they join."),
    ),
    tick(
      t("Scores only until the round ends"),
      "scores_only",
      undefined,
      t("The big screen and spectators see nobody’s cards while a round is being played."),
    ),
    seconds(t("Delay for spectators"), "spectator_delay_s", DELAYS_S, (c) => !c.scores_only),
    [null, h("p", "warning small", ON_TRUST), isOnTrust],
    first.club_generated_names
      ? [null, h("p", "muted small", t("This club shows generated names only."))]
      : ["generated_names", generatedNamesChoice(false, (on) => set({ generated_names: on }))],
    tick(t("List it on the home page"), "public", ({ club }) => !club),
  ];
  const parts = rows.map(([, content]) => h("div", "", content));
  /** @param {Choices} choices */
  const show = (choices) => {
    for (const [index, [name, , applies]] of rows.entries()) {
      parts[index].hidden = applies !== undefined && !applies(choices);
      const control = parts[index].querySelector("input, select");
      const value = name && choices[name];
      if (control instanceof HTMLInputElement) control.checked = Boolean(value);
      else if (control instanceof HTMLSelectElement) control.value = String(value ?? "none");
    }
  };
  const element = h(
    "details",
    { class: "more-settings", open: begun },
    h("summary", "", t("More settings")),
    h("div", "fields", parts),
  );
  return { element, show };
}
