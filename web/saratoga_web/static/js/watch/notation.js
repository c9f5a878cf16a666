import { h } from "../lib/dom.js";

/** The variation selector keeps a phone from drawing a suit as an emoji.
 * @type {Record<string, string>} */
const SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };
/** @type {Record<string, string>} */
const WORDS = { S: "Stock", U: "Undo", FINISH: "Finish" };

/** @param {string} code */
const face = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SIGNS[suit]}`;

/** @param {Rules} rules @param {string} move */
function signs({ gesture }, move) {
  const [from, target] = move.split("-");
  const [card, column] = from.split("@");
  if (gesture !== "carry") return target.length > 1 ? `${face(card)}+${face(target)}` : face(card);
  if (column) return `${face(card)} ${column}→${target}`;
  return `${face(card)}→${target === "F" ? "home" : target.replace(/[A-D]/, "cell $&")}`;
}

/** A move in a few characters: `10♥→3`, `A♠→home`, `6♠+7♥`, `7♥ 3→10`, or just the card taken.
 * @param {Rules} rules @param {string} move */
export function shortMove(rules, move) {
  if (move in WORDS) return h("span", "", WORDS[move]);
  return h("span", { translate: "no" }, signs(rules, move));
}
