// The part of a tournament's form that is folded away.
import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { checkbox, chooser } from "../ui/controls.js";
import { generatedNamesChoice } from "../ui/names.js";
import { graceChooser } from "../ui/new-race.js";
import { isOnTrust, ON_TRUST } from "./status.js";

/** @typedef {Terms & {inTeams: boolean, club_generated_names?: boolean}} Choices */
/** @typedef {[name: keyof Choices | null, Child, applies?: (choices: Choices) => unknown]} Row */

const FORMATS = { points: "Race for points", relaxed: "Relaxed", knockout: "Knockout" };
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
    const options = [...lengths, first[name]].map((s) => [s, s ? duration(s) : "None"]);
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
  const format = chooser("Format", FORMATS, "", (value) =>
    set({ format: /** @type {Terms["format"]} */ (value) }),
  );
  const rounds = chooser("Rounds", counts, "", (value) => set({ rounds: Number(value) }));
  /** @type {Row[]} */
  const rows = [
    ["rounds", rounds, ({ format }) => format !== "knockout"],
    seconds("Time limit", "time_limit_s", TIME_LIMITS_S),
    [
      "grace_s",
      graceChooser(first.grace_s, (grace_s) => set({ grace_s })),
      (c) => !givesFullTime(c),
    ],
    seconds("Break between rounds", "pause_s", [10, 30, 60, 120, 300, 600]),
    ["format", format, () => !begun],
    tick("Allow hints", "hints", ({ format }) => format === "relaxed"),
    tick("Handicaps", "handicaps", ({ club, format }) => club && format !== "relaxed"),
    tick("Play in teams", "inTeams", () => !begun),
    tick(
      "Players choose their team",
      "team_choice",
      ({ teams }) => teams,
      "Otherwise they are shared out evenly as they join.",
    ),
    tick(
      "Scores only until the round ends",
      "scores_only",
      undefined,
      "The big screen and spectators see nobody’s cards while a round is being played.",
    ),
    seconds("Delay for spectators", "spectator_delay_s", DELAYS_S, (c) => !c.scores_only),
    [null, h("p", "warning small", ON_TRUST), isOnTrust],
    first.club_generated_names
      ? [null, h("p", "muted small", "This club shows generated names only.")]
      : ["generated_names", generatedNamesChoice(false, (on) => set({ generated_names: on }))],
    tick("List it on the home page", "public", ({ club }) => !club),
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
    h("summary", "", "More settings"),
    h("div", "fields", parts),
  );
  return { element, show };
}
