// What lies under a pointer. It is tested against the layout and never against the DOM, so a card
// still in flight can neither block a tap nor steal it.
import { isColumn } from "../rules/piles.js";
import { coveredBy } from "../rules/position.js";

// In card widths.
const SLACK = 0.03;
/** Where piles overlap, one that is free takes a touch this far above or below it. */
const REACH = 0.35;

/** @typedef {import("./layout.js").Layout} Layout */

/**
 * The pile and the uppermost card at a point; `index` is -1 on an empty pile.
 * @param {Position} position @param {Layout} layout @param {number} x @param {number} y
 * @returns {Grip | null}
 */
export function gripAt(position, { extents, spots, cardWidth }, x, y) {
  /** Piles are laid from the bottom up. @param {number} reach */
  const uppermost = (reach, piles = Object.keys(extents)) =>
    piles.findLast((pile) => {
      const box = extents[pile];
      const across = Math.abs(x - box.x - box.width / 2) - box.width / 2;
      const down = Math.abs(y - box.y - box.height / 2) - box.height / 2;
      return across <= SLACK * cardWidth && down <= reach * cardWidth;
    });
  const free = Object.keys(extents).filter((pile) => !coveredBy(position, pile).length);
  const pile = uppermost(SLACK) ?? (position.rules.covers && uppermost(REACH, free));
  if (!pile) return null;
  const lowest = Math.max(y, extents[pile].y);
  const reached = [...spots.values()].filter((spot) => spot.pile === pile && spot.y <= lowest);
  return { pile, index: reached.length - 1 };
}

/**
 * The piles that take cards and lie under `cards`, most overlapped first. A column reaches to
 * the floor, so a drop never has to find its last card.
 * @param {Position} position @param {Layout} layout @param {Rect} cards
 */
export function pilesUnder({ rules }, { slots, extents, floor }, cards) {
  /** @param {string} pile */
  const overlap = (pile) => {
    const slot = slots[pile];
    const bottom = isColumn(pile) ? floor : slot.y + slot.height;
    const across = Math.min(slot.x + slot.width, cards.x + cards.width) - Math.max(slot.x, cards.x);
    const down = Math.min(bottom, cards.y + cards.height) - Math.max(slot.y, cards.y);
    return Math.max(0, across) * Math.max(0, down);
  };
  return Object.keys(extents)
    .filter((pile) => rules.kinds[pile].takesCards && overlap(pile) > 0)
    .sort((a, b) => overlap(b) - overlap(a));
}
