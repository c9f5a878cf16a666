// A position tracks all 52 cards, seen or not. A card keeps its code once the server has shown
// it, so undos and later passes through the stock need no round trip.
import { cardAfterBase, DECK_SIZE, SUITS, stepsFromBase, WITHHELD } from "./cards.js";
import { CELLS, kindOf } from "./piles.js";

/** @param {Position} position */
export function cardsHome({ piles }) {
  return SUITS.reduce((sum, suit) => sum + piles[suit].length, 0);
}

/** Counts the other piles, since the foundations may be withheld. @param {Board} board */
export function boardHome(board) {
  const inSight = [...board.columns.flat(), ...(board.cells ?? [])].filter(Boolean).length;
  const others = [board.stock_count, board.waste_count, board.reserve_count];
  return [inSight, ...others, ...(board.face_down ?? [])].reduce((left, n) => left - n, DECK_SIZE);
}

/** The foundations are withheld all together, empty ones too. @param {Position} position */
export const withholdsFoundations = ({ piles }) => piles[SUITS[0]][0]?.code === WITHHELD;

/** @param {Position} position */
export const withholdsCards = ({ piles }) =>
  Object.values(piles).some((pile) => pile.some(({ code }) => code === WITHHELD));

/** @param {Position} position @param {string} code @returns {Grip | null} */
export function locate({ piles }, code) {
  for (const pile in piles) {
    const index = piles[pile].findIndex((card) => card.code === code);
    if (index >= 0) return { pile, index };
  }
  return null;
}

/** Whether the player can see a card. Knowing its code is not enough.
 * @param {Position} position @param {Grip} place */
export function isFaceUp({ piles, faceDown }, { pile, index }) {
  const { shows } = kindOf(pile);
  if (shows === "none" || piles[pile][index].code === null) return false;
  return index >= (shows === "top" ? piles[pile].length - 1 : (faceDown[pile] ?? 0));
}

/** The pack, face down, before the start. @param {Rules} rules @returns {Position} */
export function undealt(rules) {
  /** @type {Position["piles"]} */
  const piles = {};
  for (const pile of ["waste", "reserve", ...rules.piles]) piles[pile] = [];
  piles.stock = Array.from({ length: DECK_SIZE }, () => ({ code: null }));
  return { rules, base: "", piles, faceDown: {}, canUndo: false, previous: null };
}

/** Every pile of a board, with null for each card that it hides. @param {Board} board */
function codesOn(board) {
  /** @param {number} hidden @param {string[]} shown */
  const over = (hidden, shown) => [...Array(hidden).fill(null), ...shown];
  /** @type {Record<string, (string | null)[]>} */
  const codes = {
    stock: over(board.stock_count, []),
    waste: over(board.waste_count - board.waste.length, board.waste),
    reserve: board.reserve_top ? over(board.reserve_count - 1, [board.reserve_top]) : [],
  };
  board.columns.forEach((column, index) => {
    // A column is in sequence, so a glance at any of its cards would tell a racer the others.
    const faces = column.includes(WITHHELD) ? column.map(() => WITHHELD) : column;
    codes[index + 1] = over(board.face_down?.[index] ?? 0, faces);
  });
  board.cells?.forEach((code, index) => {
    codes[CELLS[index]] = code ? [code] : [];
  });
  SUITS.forEach((suit, index) => {
    const top = board.foundations[index];
    if (top === WITHHELD) {
      // Only their total is known, so it is shared out evenly.
      codes[suit] = Array(Math.ceil((boardHome(board) - index) / SUITS.length)).fill(WITHHELD);
      return;
    }
    const length = top ? stepsFromBase(top, board.base) + 1 : 0;
    codes[suit] = Array.from({ length }, (_, steps) => cardAfterBase(suit, board.base, steps));
  });
  return codes;
}

/**
 * If `board` is the position that was predicted, learns the cards that it reveals.
 * @param {Position} position @param {Board} board
 * @returns {boolean} whether it is
 */
export function confirm(position, board) {
  const shown = Object.entries(codesOn(board));
  const sameCards = shown.every(([pile, codes]) => {
    const cards = position.piles[pile];
    return (
      cards.length === codes.length &&
      codes.every((code, index) => !code || (cards[index].code ?? code) === code)
    );
  });
  const sameBacks = (board.face_down ?? []).every((count, n) => position.faceDown[n + 1] === count);
  if (!sameCards || !sameBacks || position.canUndo !== board.can_undo) return false;
  for (const [pile, codes] of shown) {
    codes.forEach((code, index) => {
      position.piles[pile][index].code ??= code;
    });
  }
  return true;
}

/**
 * The position on `board`, made from the cards of `old` so that each glides from where it
 * most likely was. `old` and its history are spent: their unseen cards are forgotten.
 * @param {Position} old @param {Board} board
 * @returns {Position}
 */
export function adopt(old, board) {
  const codes = codesOn(board);
  const shown = new Set(Object.values(codes).flat());
  const named = new Map(Object.values(old.piles).flatMap((pile) => pile.map((c) => [c.code, c])));
  named.delete(null);
  named.delete(WITHHELD);
  shown.delete(WITHHELD);
  const { stock, waste, ...others } = old.piles;
  /** @param {Card} card */
  const isUnclaimed = (card) => !card.code || !shown.has(card.code);
  /** A card that has turned over, or not at all, has not moved. @param {string} pile @param {number} index */
  const stays = (pile, index) =>
    index < codes[pile].length &&
    !named.has(codes[pile][index]) &&
    isUnclaimed(others[pile][index]);
  const staying = new Set(
    Object.entries(others).flatMap(([pile, cards]) => cards.filter((_, at) => stays(pile, at))),
  );
  // The waste and then the stock from its top make one sequence, which turning never reorders.
  const spare = [...Object.values(others), waste, [...stock].reverse()]
    .flat()
    .filter((card) => isUnclaimed(card) && !staying.has(card));

  /** @param {string} pile */
  const fill = (pile) =>
    codes[pile].map((code, index) => {
      const here = old.piles[pile][index];
      const card =
        named.get(code) ?? (staying.has(here) ? here : /** @type {Card} */ (spare.shift()));
      card.code = code;
      return card;
    });
  const order = [...Object.keys(others), "waste", "stock"];
  const piles = Object.fromEntries(order.map((pile) => [pile, fill(pile)]));
  piles.stock.reverse();
  const faceDown = Object.fromEntries((board.face_down ?? []).map((count, n) => [n + 1, count]));
  return { ...old, base: board.base, piles, faceDown, canUndo: board.can_undo, previous: null };
}
