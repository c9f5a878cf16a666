import { t } from "../lib/words.js";

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const DECK_SIZE = 52;
/** In place of a code: a face-up card that spectators of a ranked race may not see yet. */
export const WITHHELD = "*";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: t("Ace"), T: "10", J: t("Jack"), Q: t("Queen"), K: t("King") };

/** 0 for an Ace, up to 12 for a King. @param {string} code */
export const rankOf = (code) => RANKS.indexOf(code[0]);

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** @param {string | null} code */
export function cardName(code) {
  // Translators: in place of a card's name, for a card that spectators may not see yet.
  if (code === WITHHELD) return t("a withheld card");
  // Translators: in place of a card's name.
  if (!code) return t("a face-down card");
  // Translators: a card's name; rank is Ace, 2 to 10, Jack, Queen or King. Give it no article.
  // Other messages take this name, or a face such as 7♥, as {card}, {top} or {other}: word them so
  // that it needs no article, gender or case.
  return t(
    `{suit, select, C {{rank} of clubs} D {{rank} of diamonds} H {{rank} of hearts}
    other {{rank} of spades}}`,
    { suit: code[1], rank: RANK_NAMES[code[0]] ?? code[0] },
  );
}

/** How many cards go home before this one in its suit. @param {string} code @param {string} base */
export function stepsFromBase(code, base) {
  return (rankOf(code) - rankOf(base) + 13) % 13;
}

/** @param {string} suit @param {string} base @param {number} steps */
export function cardAfterBase(suit, base, steps) {
  return RANKS[(rankOf(base) + steps) % 13] + suit;
}

/** Whether `onto` is the next rank up, with no going round. @param {string} code @param {string} onto */
export const isOneBelow = (code, onto) => rankOf(onto) === rankOf(code) + 1;

/** @param {string} code @param {string} other */
export const coloursDiffer = (code, other) => isRed(code[1]) !== isRed(other[1]);
