// A position tracks every card, seen or not. A card keeps its code once the server has shown
// it, so undos and later passes through the stock need no round trip.
import { DECK_SIZE, RANKS, SUITS, WITHHELD } from "./cards.js";

/** @param {Position} position */
export const cardsHome = (position) => position.rules.home(position);

/** Foundations may be withheld, so their cards are counted by the other piles'. @param {Board} board */
export function boardHome(board) {
  if (board.slots) return board.slots.filter((code) => !code).length;
  if (board.completed) return board.completed.length * RANKS.length;
  const inSight = [...board.columns.flat(), ...(board.cells ?? [])].filter(Boolean).length;
  const others = [board.stock_count, board.waste_count, board.reserve_count];
  return [inSight, ...others, ...(board.face_down ?? [])].reduce((left, n) => left - n, DECK_SIZE);
}

/** The foundations are withheld all together, empty ones too. @param {Position} position */
export const withholdsFoundations = ({ piles }) => piles[SUITS[0]]?.[0]?.code === WITHHELD;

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

/** @param {Position} position @param {string} pile @returns {Grip} */
export const topOf = ({ piles }, pile) => ({ pile, index: piles[pile].length - 1 });

/** The piles that still lie on this one. @param {Position} position @param {string} pile */
export const coveredBy = ({ rules, piles }, pile) =>
  (rules.covers?.[pile] ?? []).filter((over) => piles[over].length);

/** Whether the rules have a card face up, though the server may have yet to name it.
 * @param {Position} position @param {Grip} place */
export function liesFaceUp(position, { pile, index }) {
  const { rules, piles, faceDown } = position;
  const { shows } = rules.kinds[pile];
  if (shows === "uncovered") return !coveredBy(position, pile).length;
  return (
    shows !== "none" && index >= (shows === "top" ? piles[pile].length - 1 : (faceDown[pile] ?? 0))
  );
}

/** Whether the player can see a card. Knowing its code is not enough.
 * @param {Position} position @param {Grip} place */
export const isFaceUp = (position, place) =>
  position.piles[place.pile][place.index].code !== null && liesFaceUp(position, place);

/** The pack, face down, before the start. @param {Rules} rules @returns {Position} */
export function undealt(rules) {
  /** @type {Position["piles"]} */
  const piles = {};
  for (const pile in rules.kinds) piles[pile] = [];
  piles.stock = Array.from({ length: rules.packSize }, () => ({ code: null }));
  return { rules, base: "", piles, faceDown: {}, canUndo: false, previous: null };
}

/** A pile's codes. @param {number} hidden @param {string[]} shown @returns {Codes[string]} */
export const over = (hidden, shown) => [...Array(hidden).fill(null), ...shown];

/** The stock, waste and columns of a board. @param {Board} board */
export function usualCodes(board) {
  /** @type {Codes} */
  const codes = {
    stock: over(board.stock_count, []),
    waste: over(board.waste_count - board.waste.length, board.waste),
  };
  board.columns.forEach((column, index) => {
    // A column is in sequence, so a glance at any of its cards would tell a racer the others.
    const faces = column.includes(WITHHELD) ? column.map(() => WITHHELD) : column;
    codes[index + 1] = over(board.face_down?.[index] ?? 0, faces);
  });
  return codes;
}

/** Names the hidden cards of piles that have only ever lost cards from their tops.
 * @param {Position} position @param {Deal["piles"]} deal @param {string[]} names */
export function revealAsDealt({ piles }, deal, names) {
  for (const pile of names) {
    piles[pile].forEach((card, index) => {
      card.code ??= deal[pile][index];
    });
  }
}

/**
 * If `board` is the position that was predicted, learns the cards that it reveals.
 * @param {Position} position @param {Board} board
 * @returns {boolean} whether it is
 */
export function confirm(position, board) {
  const shown = Object.entries(position.rules.codesOn(board));
  const sameCards = shown.every(([pile, codes]) => {
    const cards = position.piles[pile];
    return (
      cards.length === codes.length &&
      codes.every((code, index) => !code || (cards[index].code ?? code) === code)
    );
  });
  const sameBacks = (board.face_down ?? []).every((count, n) => position.faceDown[n + 1] === count);
  const sameRights = position.canUndo === board.can_undo && position.redeals === board.redeals;
  if (!sameCards || !sameBacks || !sameRights) return false;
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
  const { rules } = old;
  const codes = rules.codesOn(board);
  const { stock, waste, ...others } = old.piles;
  // The waste and then the stock from its top make one sequence, which turning never reorders.
  const spare = new Set([...Object.values(others), waste, [...stock].reverse()].flat());
  /** @type {{pile: string, code: string | null, here?: Card, card?: Card}[]} */
  const places = [...Object.keys(others), "waste", "stock"].flatMap((pile) => {
    const found = codes[pile].map((code, index) => ({ pile, code, here: old.piles[pile][index] }));
    return pile === "stock" ? found.reverse() : found;
  });
  /** @param {(place: (typeof places)[number]) => Card | undefined | false} choose */
  const fill = (choose) => {
    for (const place of places) {
      const card = !place.card && choose(place);
      if (card && spare.delete(card)) place.card = card;
    }
  };
  /** @param {string | null} code */
  const isName = (code) => code !== null && code !== WITHHELD;
  /** How many more spare cards than open places have this name. @param {string | null} code */
  const surplus = (code) =>
    [...spare].filter((card) => card.code === code).length -
    places.filter((place) => !place.card && place.code === code).length;

  fill(({ code, here }) => isName(code) && here?.code === code && here);
  // A card that has turned over, or not at all, has not moved, unless its name is needed elsewhere.
  fill(({ pile, code, here }) => {
    if (!here || !(pile in others)) return false;
    const isNew = !isName(code) || surplus(code) < 0;
    return isNew && (!isName(here.code) || surplus(here.code) > 0) && here;
  });
  fill(({ code }) => isName(code) && [...spare].find((card) => card.code === code));
  fill(({ pile }) => rules.kinds[pile].fan === "gone" && [...spare].find((card) => card.code));
  fill(() => spare.values().next().value);

  const { piles } = undealt(rules);
  piles.stock = [];
  for (const { pile, code, card } of places) piles[pile].push(Object.assign(card ?? {}, { code }));
  piles.stock.reverse();
  const faceDown = Object.fromEntries((board.face_down ?? []).map((count, n) => [n + 1, count]));
  const { base, redeals, can_undo: canUndo } = board;
  return { rules, base, piles, faceDown, redeals, canUndo, previous: null };
}
