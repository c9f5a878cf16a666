// The kinds of pile. Drawing, speech and input go by this description, and never by the game.

import { t } from "../lib/words.js";
import { cardName, SUITS } from "./cards.js";

/** @type {NonNullable<PileKind["caption"]>} */
function counted({ rules, piles }, pile) {
  const { length } = piles[pile];
  return length ? [`${rules.kinds[pile].title} ${length}`, String(length)] : null;
}

/** A `title` names all the piles of its kind together.
 * @satisfies {Record<string, PileKind>} */
export const KINDS = {
  // Translators: the piles of the tableau, on which cards are built. A short label.
  column: { title: t("Columns"), fan: "column", shows: "all", takesCards: true },
  // Translators: the piles on which each suit is built up; a card there is "home". A short label.
  foundation: { title: t("Foundations"), fan: "flat", shows: "all", takesCards: true },
  // Translators: FreeCell's four places for one card each. A short label.
  cell: { title: t("Cells"), fan: "flat", shows: "all", takesCards: true, sign: () => "cell" },
  // Translators: the face-down pile that cards are turned from. It must fit on a card.
  stock: { title: t("Stock"), fan: "stack", shows: "none", caption: counted, sign: () => "redeal" },
  // Translators: the face-up pile that the stock is turned onto. It must fit on a card.
  waste: { title: t("Waste"), fan: "last three", shows: "all" },
  // Translators: Canfield's pile of 13 cards. It must fit on a card.
  reserve: { title: t("Reserve"), fan: "stack", shows: "top", caption: counted },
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
  if (isCell(pile)) return t("Cell {letter}", { letter: pile.slice(-1) });
  if (isColumn(pile)) return t("Column {column}", { column: pile });
  if (!isFoundation(pile)) return kinds[pile].title;
  return t(
    `{suit, select, C {Foundation of clubs} D {Foundation of diamonds} H {Foundation of hearts}
    other {Foundation of spades}}`,
    { suit: pile },
  );
}

/** Says which card has come up for play. @param {string} code @param {string} pile */
export function cardNews(code, pile) {
  const card = cardName(code);
  if (pile === "stock") return t("{card} on the stock.", { card });
  if (pile === "waste") return t("{card} on the waste.", { card });
  if (pile === "reserve") return t("{card} on the reserve.", { card });
  if (isColumn(pile)) return t("{card} in column {column}.", { card, column: pile });
  // Translators: no card lies on it any more.
  return t("{card} is free.", { card });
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
