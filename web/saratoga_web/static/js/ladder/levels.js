// A player's level on each game's ladder, in words and as a track.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { request } from "../net/http.js";
import { identity } from "../net/identity.js";

// Translators: Novice, Contender, Pacesetter, Front-runner and Champion are a player's titles on
// the ladder, from the lowest up.
const CLASSES = [t("Novice"), t("Contender"), t("Pacesetter"), t("Front-runner"), t("Champion")];
const LEVELS_A_CLASS = 10;
export const TOP = CLASSES.length * LEVELS_A_CLASS;

/** @param {number} level */
export const classOf = (level) => Math.floor((level - 1) / LEVELS_A_CLASS);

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
  return game in levels ? t("Level {level}", { level: levels[game].level }) : "";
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
  const goal = next
    ? // Translators: the level at which the next title is earned, as in "Champion at 41".
      t("{title} at {level}", { title: next, level: first + LEVELS_A_CLASS })
    : t("The top is {level}", { level: TOP });
  return h(
    "div",
    "level-track",
    h("strong", "", t("Level {level}", { level }), ` · ${className(level)}`),
    " ",
    h("span", "muted small", goal),
    h("div", { class: "notches", "aria-hidden": "true" }, notches),
  );
}
