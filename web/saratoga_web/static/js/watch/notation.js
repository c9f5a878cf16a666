import { h } from "../lib/dom.js";

/** The variation selector keeps a phone from drawing a suit as an emoji.
 * @type {Record<string, string>} */
const SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };
/** @type {Record<string, string>} */
const WORDS = { S: "Stock", U: "Undo", FINISH: "Finish" };

/** A move in a few characters: `10♥→3`, `A♠→home`. @param {string} move */
export function shortMove(move) {
  if (move in WORDS) return h("span", "", WORDS[move]);
  const [[rank, suit], target] = move.split("-");
  const place = target === "F" ? "home" : target.replace(/[A-D]/, "cell $&");
  const text = `${rank === "T" ? 10 : rank}${SIGNS[suit]}→${place}`;
  return h("span", { translate: "no" }, text);
}
