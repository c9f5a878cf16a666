// Works out hidden cards, and every position of a recorded game, from the deal's number.
import { afterMove } from "./moves.js";
import { undealt } from "./position.js";

/** @param {Rules} rules @param {number} number @returns {Position} */
export function dealt(rules, number) {
  const { base, piles: codes, faceDown = {} } = rules.deal(number);
  const piles = Object.keys(undealt(rules).piles).map((pile) => [
    pile,
    (codes[pile] ?? []).map((code) => ({ code })),
  ]);
  return { ...undealt(rules), base, piles: Object.fromEntries(piles), faceDown };
}

/** The deal, and the position after each move. They share their cards, so a view glides between them.
 * @param {Rules} rules @param {number} number @param {string[]} moves legal ones */
export function replay(rules, number, moves) {
  const positions = [dealt(rules, number)];
  for (const [made, move] of moves.entries()) {
    positions.push(/** @type {Position} */ (afterMove(positions[made], move)));
  }
  return positions;
}

/**
 * Names the hidden cards of a position that the server has sent. They still lie as dealt, but for
 * the stock and waste, which keep their order and have lost whatever is now elsewhere.
 * @param {Position} position @param {number} number
 */
export function reveal({ rules, piles }, number) {
  const deal = rules.deal(number).piles;
  const { stock, waste, ...others } = piles;
  const elsewhere = new Set();
  for (const [pile, cards] of Object.entries(others)) {
    cards.forEach((card, index) => {
      card.code ??= deal[pile][index];
      elsewhere.add(card.code);
    });
  }
  const talon = (deal.stock ?? []).filter((code) => !elsewhere.has(code)).reverse();
  [...waste, ...[...stock].reverse()].forEach((card, index) => {
    card.code ??= talon[index];
  });
}
