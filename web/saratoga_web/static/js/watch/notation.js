import { h } from "../lib/dom.js";
import { t, tc } from "../lib/words.js";

/** The variation selector keeps a phone from drawing a suit as an emoji.
 * @type {Record<string, string>} */
const SIGNS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };
/** @type {Record<string, string>} */
const WORDS = { S: t("Stock"), U: t("Undo"), FINISH: t("Finish") };

/** @param {string} code */
const face = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SIGNS[suit]}`;

/** @param {Rules} rules @param {string} move */
function signs({ gesture }, move) {
  const [from, target] = move.split("-");
  const [card, column] = from.split("@");
  if (gesture !== "carry") return target.length > 1 ? `${face(card)}+${face(target)}` : face(card);
  if (column) return `${face(card)} ${column}→${target}`;
  // Translators: where a card goes, in a list of moves: "A♠→home". Keep it very short.
  if (target === "F") return `${face(card)}→${tc("to the foundations", "home")}`;
  // Translators: where a card goes, in a list of moves: "6♣→cell A". Keep it very short.
  return `${face(card)}→${Number(target) ? target : t("cell {letter}", { letter: target })}`;
}

/** A move in a few characters: `10♥→3`, `A♠→home`, `6♠+7♥`, `7♥ 3→10`, or just the card taken.
 * @param {Rules} rules @param {string} move */
export function shortMove(rules, move) {
  if (move in WORDS) return h("span", "", WORDS[move]);
  return h("span", { translate: "no", dir: "ltr" }, signs(rules, move));
}
