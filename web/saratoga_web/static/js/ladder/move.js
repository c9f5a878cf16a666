// What a ladder race did to its player's level.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { className, levelTrack, TOP } from "./levels.js";

/** @param {Race} race */
export function levelMove({ rung, interrupted }) {
  if (!rung?.after) return null;
  const { level, after } = rung;
  const news = h("p", "level-news", interrupted ? "Your level stays." : inWords(level, after));
  return h(
    "div",
    after > level ? "level-move climbed" : "level-move",
    news,
    levelTrack(after, level),
  );
}

/** @param {number} before @param {number} after */
function inWords(before, after) {
  if (after === before) return after === TOP ? "You stay at the top." : "The only way is up.";
  const levels = plural(Math.abs(after - before), "level");
  if (after < before) return `▼ Down ${levels}. Opponents get easier.`;
  const promoted = className(after) !== className(before);
  return `▲ Up ${levels}${promoted ? `. You are a ${className(after)}!` : "!"}`;
}
