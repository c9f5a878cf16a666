// A tournament's settings, for creating one and for changing it.

import { h, setText } from "../lib/dom.js";
import { t, tc } from "../lib/words.js";
import { ApiError } from "../net/http.js";
import { FAMILIES } from "../rules/games.js";
import { textField } from "../ui/dialog.js";
import { difficultyChooser } from "../ui/difficulty.js";
import { variantsOf } from "../ui/game-choice.js";
import { givesFullTime, moreSettings, TIME_LIMITS_S } from "./more-settings.js";
import { presetChoice } from "./presets.js";
import { teamNamesField } from "./team-names.js";
import { termsInWords } from "./terms-words.js";

/** @typedef {import("./more-settings.js").Choices} Choices */

export const USUAL = { rounds: 5, grace_s: 120 };
const UNHURRIED = 1.5;
const USUAL_TEAMS = [tc("a team's name", "Hearts"), tc("a team's name", "Spades")];

/**
 * @param {Terms & {club_generated_names?: boolean}} before
 * @param {{limits?: Site["time_limits"], begun?: boolean, fewestRounds?: number, weekly?: boolean,
 *   underStart?: Child}} [options] with `limits`, the time limit and the difficulty follow the
 *   other choices until they are chosen. Once it has begun, its kind and its start are settled.
 * @returns {{element: HTMLElement, changes: () => Partial<Terms>}} only what differs from `before`
 */
export function termsForm(before, options = {}) {
  const { limits, begun = false, fewestRounds = 1, weekly = false, underStart } = options;
  /** What the controls hold. One that does not apply keeps its value, in case it applies again.
   * @type {Choices} */
  const held = {
    ...before,
    rounds: before.format === "knockout" ? USUAL.rounds : before.rounds,
    grace_s: givesFullTime(before) ? USUAL.grace_s : before.grace_s,
    teams: before.teams ?? USUAL_TEAMS,
    inTeams: before.teams !== null,
  };
  let [timeIsChosen, difficultyIsChosen, unhurried] = [false, false, false];
  /** @param {Partial<Choices>} change */
  const set = (change) => {
    Object.assign(held, change);
    if (limits && !timeIsChosen) held.time_limit_s = suggestedTime(limits, held.games, unhurried);
    if (limits && !difficultyIsChosen) held.difficulty = suggestedDifficulty(held, before);
    for (const select of difficulty.querySelectorAll("select"))
      select.value = held.difficulty ?? "any";
    const choices = applying(held, before);
    presets.show(choices);
    more.show(choices);
    teams.element.hidden = !choices.teams;
    setText(meaning, termsInWords(choices));
  };
  const presets = presetChoice(before.club !== null, (preset) => {
    unhurried = Boolean(preset.unhurried);
    set(preset.kind);
  });
  /** @param {Partial<Choices>} change */
  const setByHand = (change) => {
    timeIsChosen ||= Boolean(change.time_limit_s);
    set(change);
  };
  const difficulty = difficultyChooser(before.difficulty, (chosen) => {
    difficultyIsChosen = true;
    set({ difficulty: chosen });
  });
  const more = moreSettings(held, setByHand, { begun, fewestRounds });
  const teams = teamNamesField(before.teams ?? USUAL_TEAMS);
  const name = textField(t("Name"), { value: before.name, dir: "auto", required: true });
  const start = startField(before.starts_at, weekly);
  const meaning = h("p", { class: "terms-meaning", role: "status" });
  const element = h(
    "div",
    "fields terms-form",
    !begun && presets.element,
    name.field,
    teams.element,
    gameChoice(before.games, (games) => set({ games })),
    difficulty,
    !begun && [start.elements, underStart],
    meaning,
    more.element,
  );
  set({});
  const changes = () => {
    if (held.games.length === 0) throw new ApiError("bad_message", t("Choose at least one game."));
    const { inTeams, ...chosen } = applying(held, before);
    const typed = { name: name.input.value, starts_at: start.read() };
    const terms = { ...chosen, ...typed, teams: inTeams ? teams.read() : null };
    const was = new Map(Object.entries(before));
    const differs = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) !== JSON.stringify(was.get(key));
    return Object.fromEntries(Object.entries(terms).filter(differs));
  };
  return { element, changes };
}

/** Enough for the longest of the games.
 * @param {Site["time_limits"]} limits @param {string[]} games @param {boolean} unhurried */
function suggestedTime(limits, games, unhurried) {
  const longest = Math.max(...games.map((game) => limits[game].round_s));
  const wanted = longest * (unhurried ? UNHURRIED : 1);
  return TIME_LIMITS_S.find((seconds) => seconds >= wanted) ?? longest;
}

/** Generated names are the mark of a classroom. @param {Choices} held @param {Terms} before */
function suggestedDifficulty({ format, generated_names, club_generated_names }, { difficulty }) {
  if (format === "relaxed") return "easy";
  return difficulty ?? (generated_names || club_generated_names ? "easy" : null);
}

/** Turns off the choices that others rule out. @param {Choices} held @param {Terms} before
 * @returns {Choices} */
function applying(held, before) {
  const [relaxed, knockout] = [held.format === "relaxed", held.format === "knockout"];
  return {
    ...held,
    rounds: knockout ? before.rounds : held.rounds,
    grace_s: givesFullTime(held) ? null : held.grace_s,
    hints: held.hints && relaxed,
    handicaps: held.handicaps && !relaxed,
    teams: held.inTeams ? held.teams : null,
  };
}

/** @param {number | null} before @param {boolean} weekly */
function startField(before, weekly) {
  const shown = before === null ? "" : toLocalInput(before);
  const { input, field } = textField(t("Start, in your time zone"), {
    type: "datetime-local",
    value: shown,
    required: weekly,
  });
  const advice = weekly
    ? t("The next one starts then, and the rest at that time of the week.")
    : t("Leave it empty to start by hand.");
  const read = () => {
    if (input.value === shown) return before;
    const instant = input.value ? new Date(input.value).getTime() : null;
    // The field takes a year of five digits, which `Date` cannot read.
    if (Number.isNaN(instant)) throw new ApiError("bad_message", t("Check the start’s year."));
    if (instant !== null && instant < Date.now() - 60_000) {
      throw new ApiError("bad_message", t("That start has already passed."));
    }
    return instant;
  };
  return { elements: [field, h("p", "muted small", advice)], read };
}

/** They are played in the order in which they are ticked.
 * @param {string[]} before @param {(games: string[]) => void} onChange */
function gameChoice(before, onChange) {
  let games = before;
  /** @param {Variant} variant */
  const box = ({ id, title, short }) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => {
      games = target.checked ? [...games, id] : games.filter((game) => game !== id);
      onChange(games);
    };
    const input = { type: "checkbox", checked: games.includes(id), "aria-label": title, onchange };
    return h("label", "", h("input", input), short ?? h("strong", "", title));
  };
  const families = FAMILIES.map(({ id, title }) => {
    const boxes = variantsOf(id).map(box);
    return h("div", "", boxes.length > 1 && h("strong", "", title), boxes);
  });
  return h("fieldset", "game-choice", h("legend", "", t("Games, played in turn")), families);
}

/** @param {number} instant */
function toLocalInput(instant) {
  const offsetMs = new Date(instant).getTimezoneOffset() * 60_000;
  return new Date(instant - offsetMs).toISOString().slice(0, 16);
}
