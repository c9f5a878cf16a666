// The kinds of pile. Drawing, speech and input go by this description, and never by the game.
import { SUIT_NAMES, SUITS } from "./cards.js";

/** @type {NonNullable<PileKind["caption"]>} */
function counted({ rules, piles }, pile) {
  const { length } = piles[pile];
  return length ? [`${rules.kinds[pile].title} ${length}`, String(length)] : null;
}

/** @satisfies {Record<string, PileKind>} */
export const KINDS = {
  column: { title: "Column", fan: "column", shows: "all", takesCards: true },
  foundation: { title: "Foundation", fan: "flat", shows: "all", takesCards: true },
  cell: { title: "Cell", fan: "flat", shows: "all", takesCards: true, sign: () => "cell" },
  stock: { title: "Stock", fan: "stack", shows: "none", caption: counted, sign: () => "redeal" },
  waste: { title: "Waste", fan: "last three", shows: "all" },
  reserve: { title: "Reserve", fan: "stack", shows: "top", caption: counted },
};

/** Foundations are named for their suits, so cells C and D need longer names than in a move. */
export const CELLS = ["cellA", "cellB", "cellC", "cellD"];

/** @param {number} count */
export const columnNames = (count) => Array.from({ length: count }, (_, n) => String(n + 1));

/** @param {string} pile */
export const isColumn = (pile) => Number(pile) > 0;

/** @param {string} pile */
export const isFoundation = (pile) => SUITS.includes(pile);

/** @param {string} pile */
export const isCell = (pile) => CELLS.includes(pile);

/** The usual kind of a pile of this name. @param {string} pile @returns {PileKind} */
export function kindOf(pile) {
  if (isColumn(pile)) return KINDS.column;
  if (isFoundation(pile)) return KINDS.foundation;
  return isCell(pile) ? KINDS.cell : KINDS[/** @type {keyof typeof KINDS} */ (pile)];
}

/** @param {string[]} piles @param {(pile: string) => PileKind} kind */
export const kindsOf = (piles, kind) => Object.fromEntries(piles.map((pile) => [pile, kind(pile)]));

/** @param {Rules} rules @param {string} pile */
export function pileName({ kinds }, pile) {
  const { title } = kinds[pile];
  if (isFoundation(pile)) return `${title} of ${SUIT_NAMES[pile]}`;
  if (isCell(pile)) return `${title} ${pile.at(-1)}`;
  return isColumn(pile) ? `${title} ${pile}` : title;
}

/** @param {string} code @param {string} pile any foundation stands for the card's own */
export function writeMove(code, pile) {
  return `${code}-${isFoundation(pile) ? "F" : pile.at(-1)}`;
}

/** In a game with foundations, the card that a move names and the pile that it goes to;
 * null for `S`, `U` and `FINISH`.
 * @param {string} move */
export function readMove(move) {
  const [code, target] = move.split("-");
  if (!target) return null;
  if (target === "F") return { code, pile: code[1] };
  return { code, pile: isColumn(target) ? target : `cell${target}` };
}
