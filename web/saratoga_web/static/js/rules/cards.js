export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const DECK_SIZE = 52;
/** In place of a code: a face-up card that spectators of a ranked race may not see yet. */
export const WITHHELD = "*";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** 0 for an Ace, up to 12 for a King. @param {string} code */
export const rankOf = (code) => RANKS.indexOf(code[0]);

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** @param {string} rank */
const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string | null} code */
export function cardName(code) {
  if (code === WITHHELD) return "a withheld card";
  return code ? `${rankName(code[0])} of ${SUIT_NAMES[code[1]]}` : "a face-down card";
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
