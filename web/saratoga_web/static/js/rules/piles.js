// The kinds of pile. Drawing, speech and input go by this description, and never by the game.
import { SUITS } from "./cards.js";

/**
 * @typedef {object} PileKind
 * @property {string} title
 * @property {"column" | "last three" | "stack" | "flat"} fan how its cards lie
 * @property {"all" | "top" | "none"} shows which are face up, besides a column's `faceDown`
 * @property {boolean} [takesCards] whether a player can put cards on it
 * @property {boolean} [counted] whether it is labelled with its size
 *
 * @typedef {"column" | "foundation" | "cell" | "stock" | "waste" | "reserve"} KindName
 */

/** @type {Record<KindName, PileKind>} */
const KINDS = {
  column: { title: "Column", fan: "column", shows: "all", takesCards: true },
  foundation: { title: "Foundation", fan: "flat", shows: "all", takesCards: true },
  cell: { title: "Cell", fan: "flat", shows: "all", takesCards: true },
  stock: { title: "Stock", fan: "stack", shows: "none", counted: true },
  waste: { title: "Waste", fan: "last three", shows: "all" },
  reserve: { title: "Reserve", fan: "stack", shows: "top", counted: true },
};

/** Foundations are named for their suits, so cells C and D need longer names than in a move. */
export const CELLS = ["cellA", "cellB", "cellC", "cellD"];

/** @param {number} count */
export const columnNames = (count) => Array.from({ length: count }, (_, n) => String(n + 1));

/** @param {string} pile */
export const isColumn = (pile) => pile >= "1" && pile <= "9";

/** @param {string} pile */
export const isFoundation = (pile) => SUITS.includes(pile);

/** @param {string} pile */
export const isCell = (pile) => CELLS.includes(pile);

/** @param {string} pile */
export function kindOf(pile) {
  if (isColumn(pile)) return KINDS.column;
  if (isFoundation(pile)) return KINDS.foundation;
  return isCell(pile) ? KINDS.cell : KINDS[/** @type {KindName} */ (pile)];
}

/** @param {string} code @param {string} pile any foundation stands for the card's own */
export function writeMove(code, pile) {
  return `${code}-${isFoundation(pile) ? "F" : pile.at(-1)}`;
}

/** The card that a move names and the pile that it goes to; null for `S`, `U` and `FINISH`.
 * @param {string} move */
export function readMove(move) {
  const [code, target] = move.split("-");
  if (!target) return null;
  if (target === "F") return { code, pile: code[1] };
  return { code, pile: isColumn(target) ? target : `cell${target}` };
}
