// A position tracks all 52 cards, seen or not. A card keeps its code once the server has shown
// it, so undos and later passes through the stock need no round trip.
import { cardAfterBase, DECK_SIZE, SUITS, stepsFromBase } from "./cards.js";

/** @param {Game} game */
export function columnIds(game) {
  return Array.from({ length: game.columns }, (_, index) => String(index + 1));
}

/** @param {string} pile */
export const isColumn = (pile) => /^\d$/.test(pile);

/** @param {string} pile */
export const isFoundation = (pile) => SUITS.includes(pile);

/** @param {Position} position */
export function cardsHome({ piles }) {
  return SUITS.reduce((sum, suit) => sum + piles[suit].length, 0);
}

/** @param {Board} board */
export function boardHome({ foundations, base }) {
  return foundations.reduce((sum, top) => sum + (top ? stepsFromBase(top, base) + 1 : 0), 0);
}

/** @param {Position} position @param {string} code @returns {Grip | null} */
export function locate({ piles }, code) {
  for (const [pile, cards] of Object.entries(piles)) {
    const index = cards.findIndex((card) => card.code === code);
    if (index >= 0) return { pile, index };
  }
  return null;
}

/** The pack, face down, before the start. @param {Game} game @returns {Position} */
export function undealt(game) {
  /** @type {Position["piles"]} */
  const piles = { stock: Array.from({ length: DECK_SIZE }, () => ({ code: null })) };
  for (const pile of ["waste", "reserve", ...SUITS, ...columnIds(game)]) piles[pile] = [];
  return { game, base: "", piles, canUndo: false, previous: null };
}

/** Every pile of a board, with null for each card that it hides. @param {Board} board */
function codesOn(board) {
  /** @param {number} count @param {string[]} shown */
  const padded = (count, shown) => [...Array(count - shown.length).fill(null), ...shown];
  /** @type {Record<string, (string | null)[]>} */
  const codes = {
    stock: padded(board.stock_count, []),
    waste: padded(board.waste_count, board.waste),
    reserve: padded(board.reserve_count, board.reserve_top ? [board.reserve_top] : []),
  };
  board.columns.forEach((column, index) => {
    codes[index + 1] = column;
  });
  SUITS.forEach((suit, index) => {
    const top = board.foundations[index];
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
  const agrees = shown.every(([pile, codes]) => {
    const cards = position.piles[pile];
    return (
      cards.length === codes.length &&
      codes.every((code, index) => !code || (cards[index].code ?? code) === code)
    );
  });
  if (!agrees || position.canUndo !== board.can_undo) return false;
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
  const { stock, waste, reserve, ...tableau } = old.piles;
  // The waste and then the stock from its top make one sequence, which turning never reorders.
  const spare = [reserve, waste, stock.toReversed(), ...Object.values(tableau)]
    .flat()
    .filter((card) => !card.code || !shown.has(card.code));

  /** @param {string | null} code */
  const take = (code) => {
    const card = (code && named.get(code)) || /** @type {Card} */ (spare.shift());
    card.code = code;
    return card;
  };
  /** @type {Position["piles"]} */
  const piles = {};
  for (const pile of ["reserve", ...Object.keys(tableau), "waste"]) {
    piles[pile] = codes[pile].map(take);
  }
  piles.stock = codes.stock.map(take).reverse();
  return { game: old.game, base: board.base, piles, canUndo: board.can_undo, previous: null };
}
