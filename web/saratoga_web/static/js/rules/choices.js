// What a gesture most likely means.
import { cardName, isRed, SUITS, stepsFromBase } from "./cards.js";
import { whyIllegal, whyStuck } from "./moves.js";
import { columnIds, isColumn, isFoundation } from "./position.js";

/** @param {Position} position @param {Grip} grip @param {string} target a pile */
export function moveTo({ piles }, { pile, index }, target) {
  return `${piles[pile][index].code}-${isFoundation(target) ? "F" : target}`;
}

/**
 * What a hand on this card picks up. Only the top of a squared pile can be meant, and in
 * Canfield the middle of a column can only mean all of it.
 * @param {Position} position @param {Grip} touched
 * @returns {Grip}
 */
export function widenGrip({ game, piles }, { pile, index }) {
  const top = piles[pile].length - 1;
  if (!isColumn(pile)) return { pile, index: top };
  return { pile, index: game.moves === "column" && index < top ? 0 : index };
}

/** Everything that can be picked up from a pile, largest first.
 * @param {Position} position @param {string} pile */
export function gripsOn(position, pile) {
  return position.piles[pile]
    .map((_, index) => ({ pile, index }))
    .filter((grip) => !whyStuck(position, grip));
}

/**
 * The move for a tap: home, else onto the column where it buries least, else into a space.
 * @param {Position} position @param {Grip} grip
 * @returns {string | null}
 */
export function bestMove(position, grip) {
  const { piles, base, game } = position;
  /** @param {string} column */
  const soonestNeeded = (column) =>
    piles[column].length
      ? Math.min(...piles[column].map(({ code }) => stepsFromBase(code ?? base, base)))
      : -1;
  const wholeColumn = isColumn(grip.pile) && grip.index === 0;
  const columns = columnIds(game)
    .filter((column) => piles[column].length || !wholeColumn)
    .sort((a, b) => soonestNeeded(b) - soonestNeeded(a));
  const moves = [SUITS[0], ...columns].map((target) => moveTo(position, grip, target));
  return moves.find((move) => !whyIllegal(position, move)) ?? null;
}

/** @param {Position} position @param {Grip} grip */
export function whyNoMove(position, grip) {
  const { code } = position.piles[grip.pile][grip.index];
  return whyStuck(position, grip) ?? `The ${cardName(code)} has nowhere to go.`;
}

/** A move home that no later play can regret, if there is one. @param {Position} position */
export function safeMove(position) {
  const { game, piles, base } = position;
  // Taking a card from a waste turned in threes changes which cards the next pass shows.
  const sources = ["reserve", ...columnIds(game), ...(game.draw === 1 ? ["waste"] : [])];
  for (const pile of sources) {
    const code = piles[pile].at(-1)?.code;
    if (!code || whyIllegal(position, `${code}-F`)) continue;
    const mightNeedIt = SUITS.filter((suit) => game.anySuit || isRed(suit) !== isRed(code[1]));
    if (mightNeedIt.every((suit) => piles[suit].length >= stepsFromBase(code, base))) {
      return `${code}-F`;
    }
  }
  return null;
}
