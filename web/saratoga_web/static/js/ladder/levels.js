// A player's level on each game's ladder, in words and as a track.
import { h } from "../lib/dom.js";
import { request } from "../net/http.js";
import { identity } from "../net/identity.js";

const CLASSES = ["Novice", "Contender", "Pacesetter", "Front-runner", "Champion"];
const LEVELS_A_CLASS = 10;
export const TOP = CLASSES.length * LEVELS_A_CLASS;

/** @param {number} level */
const classOf = (level) => Math.floor((level - 1) / LEVELS_A_CLASS);

/** @param {number} level */
export const className = (level) => CLASSES[classOf(level)];

/** None if they cannot be read, since no page depends on them.
 * @returns {Promise<Levels["levels"]>} */
export async function fetchLevels(player = identity()?.id) {
  const answer = player && (await request("GET", `/api/players/${player}/levels`).catch(() => {}));
  return answer?.levels ?? {};
}

/** @param {Levels["levels"]} levels @param {string} game */
export function levelInWords(levels, game) {
  return game in levels ? `Level ${levels[game].level}` : "";
}

/** The level's class, a notch for each of its levels, and how far off the next class is.
 * @param {number} level @param {number} [before] the level from which the notches move */
export function levelTrack(level, before = level) {
  const first = classOf(level) * LEVELS_A_CLASS + 1;
  const notches = Array.from({ length: LEVELS_A_CLASS }, (_, index) => {
    const [was, is] = [before, level].map((each) => first + index <= each);
    return h("i", is ? (was ? "reached" : "reached gained") : was ? "dropped" : "");
  });
  const next = CLASSES[classOf(level) + 1];
  const goal = next ? `${next} at ${first + LEVELS_A_CLASS}` : `The top is ${TOP}`;
  return h(
    "div",
    "level-track",
    h("strong", "", `Level ${level} · ${className(level)}`),
    " ",
    h("span", "muted small", goal),
    h("div", { class: "notches", "aria-hidden": "true" }, notches),
  );
}
