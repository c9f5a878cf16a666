// How hard a proven deal is. This device remembers the choice for each game.
import { device } from "../lib/storage.js";
import { tc } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { chooser } from "./controls.js";

/** @typedef {"easy" | "medium" | "hard" | null} Difficulty null for any */

export const DIFFICULTIES = {
  any: tc("difficulty of deals", "Any"),
  easy: tc("difficulty of deals", "Easy"),
  medium: tc("difficulty of deals", "Medium"),
  hard: tc("difficulty of deals", "Hard"),
};

/** @param {string} value a key of `DIFFICULTIES` */
const read = (value) => /** @type {Difficulty} */ (value === "any" ? null : value);

/** For practice, and for a race with friends. @param {string} game its id */
export function chosenDifficulty(game) {
  // An account that began before there were grades, or on another device, keeps the deals it had.
  const usual = !identity() || device.get("newcomer") ? "easy" : "any";
  return read(device.get("difficulty")?.[game] ?? usual);
}

/** @param {string} game its id @param {Difficulty} difficulty */
export function rememberDifficulty(game, difficulty) {
  device.set("difficulty", { ...device.get("difficulty"), [game]: difficulty ?? "any" });
}

/** A form's field. @param {Difficulty} chosen @param {(difficulty: Difficulty) => unknown} onChange */
export function difficultyChooser(chosen, onChange) {
  const label = tc("difficulty of deals", "Difficulty");
  return chooser(label, DIFFICULTIES, chosen ?? "any", (value) => onChange(read(value)));
}
