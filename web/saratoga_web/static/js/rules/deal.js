// Works out hidden cards, and every position of a recorded game, from the deal's number.
import { afterMove } from "./moves.js";
import { undealt } from "./position.js";

/** @param {Rules} rules @param {number} number @returns {Position} */
export function dealt(rules, number) {
  const { base, piles: codes, faceDown = {}, redeals } = rules.deal(number);
  const piles = Object.keys(undealt(rules).piles).map((pile) => [
    pile,
    (codes[pile] ?? []).map((code) => ({ code })),
  ]);
  return { ...undealt(rules), base, piles: Object.fromEntries(piles), faceDown, redeals };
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

/** Names the hidden cards of a position that the server has sent, as far as the deal tells them.
 * @param {Position} position @param {number} number */
export function reveal(position, number) {
  position.rules.reveal(position, position.rules.deal(number).piles);
}
