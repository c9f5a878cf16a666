// A tournament's settings, for creating one and for changing it.
import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { ApiError } from "../net/http.js";
import { GAME_LIST } from "../rules/games.js";
import { checkbox, chooser } from "../ui/controls.js";
import { textField } from "../ui/dialog.js";
import { generatedNamesChoice } from "../ui/names.js";
import { graceChooser } from "../ui/new-race.js";
import { ON_TRUST } from "./status.js";

const FORMATS = { points: "Points", knockout: "Knockout" };
const ROUNDS = Array.from({ length: 20 }, (_, n) => n + 1);
const USUAL_ROUNDS = 5;

/**
 * @param {Terms & {club_generated_names?: boolean}} before
 * @param {{begun?: boolean, fewestRounds?: number, weekly?: boolean}} [options] once it has begun,
 *   the format and the start are settled
 * @returns {{element: HTMLElement, changes: () => Partial<Terms>}}
 */
export function termsForm(before, { begun = false, fewestRounds = 1, weekly = false } = {}) {
  /** @type {Partial<Terms>} */
  const changes = {};
  const trust = h("p", "warning small", ON_TRUST);
  /** @param {Partial<Terms>} change */
  const set = (change) => {
    const terms = { ...before, ...Object.assign(changes, change) };
    rounds.hidden = terms.format === "knockout";
    trust.hidden = terms.spectator_delay_s > 0;
  };
  /** @param {string} label @param {"time_limit_s" | "pause_s" | "spectator_delay_s"} name
   * @param {number[]} lengths */
  const seconds = (label, name, lengths) => {
    const options = [...lengths, before[name]].map((s) => [s, s ? duration(s) : "None"]);
    return chooser(label, Object.fromEntries(options), before[name], (s) => set({ [name]: +s }));
  };
  const count = before.format === "points" ? before.rounds : USUAL_ROUNDS;
  const counts = Object.fromEntries(ROUNDS.flatMap((n) => (n < fewestRounds ? [] : [[n, `${n}`]])));
  const rounds = chooser("Rounds", counts, count, (value) => set({ rounds: Number(value) }));
  const format = chooser("Format", FORMATS, before.format, (value) =>
    set({ format: /** @type {Terms["format"]} */ (value), rounds: changes.rounds ?? count }),
  );
  const name = textField("Name", { value: before.name, dir: "auto", required: true });
  const shownStart = before.starts_at === null ? "" : toLocalInput(before.starts_at);
  const start = textField("Start, in your time zone", {
    type: "datetime-local",
    value: shownStart,
    required: weekly,
  });
  const advice = weekly
    ? "The next one starts then, and the rest at that time of the week."
    : "Leave it empty to start by hand.";
  const element = h(
    "div",
    "fields terms-form",
    name.field,
    gameChoice(before.games, (games) => set({ games })),
    !begun && format,
    rounds,
    seconds("Time limit", "time_limit_s", [180, 300, 420, 600, 900, 1200, 1800]),
    graceChooser(before.grace_s, (grace_s) => set({ grace_s })),
    seconds("Break between rounds", "pause_s", [10, 30, 60, 120, 300, 600]),
    seconds("Delay for spectators", "spectator_delay_s", [0, 15, 30, 60, 120]),
    trust,
    !begun && [start.field, h("p", "muted small", advice)],
    before.club_generated_names
      ? h("p", "muted small", "This club shows generated names only.")
      : generatedNamesChoice(before.generated_names, (on) => set({ generated_names: on })),
    !before.club &&
      checkbox("List it on the home page", Boolean(before.public), (on) => set({ public: on })),
  );
  set({});
  const read = () => {
    if (changes.games?.length === 0) throw new ApiError("bad_message", "Choose at least one game.");
    const { value } = start.input;
    const starts_at = value ? new Date(value).getTime() : null;
    if (value === shownStart) return { ...changes, name: name.input.value };
    // The field takes a year of five digits, which `Date` cannot read.
    if (Number.isNaN(starts_at)) throw new ApiError("bad_message", "Check the start’s year.");
    if (starts_at !== null && starts_at < Date.now() - 60_000) {
      throw new ApiError("bad_message", "That start has already passed.");
    }
    return { ...changes, name: name.input.value, starts_at };
  };
  return { element, changes: read };
}

/** They are played in the order in which they are ticked.
 * @param {string[]} before @param {(games: string[]) => void} onChange */
function gameChoice(before, onChange) {
  let games = before;
  const boxes = GAME_LIST.map(({ id, title }) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => {
      games = target.checked ? [...games, id] : games.filter((game) => game !== id);
      onChange(games);
    };
    const box = h("input", { type: "checkbox", checked: games.includes(id), onchange });
    return h("label", "", box, title);
  });
  return h("fieldset", "game-choice", h("legend", "", "Games, played in turn"), boxes);
}

/** @param {number} instant */
function toLocalInput(instant) {
  const offsetMs = new Date(instant).getTimezoneOffset() * 60_000;
  return new Date(instant - offsetMs).toISOString().slice(0, 16);
}
