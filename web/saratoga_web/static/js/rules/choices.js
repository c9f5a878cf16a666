// What a gesture most likely means.
import { whyStuck } from "./moves.js";
import { isColumn } from "./piles.js";

/** Everything that can be picked up from a pile, largest first.
 * @param {Position} position @param {string} pile */
export function gripsOn(position, pile) {
  return position.piles[pile]
    .map((_, index) => ({ pile, index }))
    .filter((grip) => !whyStuck(position, grip));
}

/**
 * What a touch on this card picks up: the least that can move and includes it. Only the top of a
 * squared pile can be meant.
 * @param {Position} position @param {Grip} touched
 * @returns {Grip}
 */
export function widenGrip(position, touched) {
  const { pile } = touched;
  if (!isColumn(pile)) return { pile, index: position.piles[pile].length - 1 };
  return gripsOn(position, pile).findLast(({ index }) => index <= touched.index) ?? touched;
}
