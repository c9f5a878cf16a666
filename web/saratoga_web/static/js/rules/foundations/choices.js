// The moves that the page chooses, in games with foundations.
import { isRed, SUITS, stepsFromBase } from "../cards.js";
import { nowhereToGo } from "../common.js";
import { whyIllegal, whyStuck } from "../moves.js";
import { isCell, isColumn, isFoundation, writeMove } from "../piles.js";

/** @typedef {import("./moves.js").Built} Built */

/** @param {Position} position @param {Grip} grip @param {string} target a pile */
export function moveTo({ piles }, { pile, index }, target) {
  return writeMove(piles[pile][index].code ?? "", target);
}

/**
 * The move for a tap: home, else onto the column where it buries least, else into a cell, else
 * into a space.
 * @param {Position} position @param {Grip} grip
 * @returns {string | null}
 */
export function bestMove(position, grip) {
  const { piles, base, rules, faceDown } = position;
  /** Face-down cards count for nothing, even if their codes are known. @param {string} column */
  const soonestNeeded = (column) =>
    Math.min(
      ...piles[column].slice(faceDown[column]).map(({ code }) => stepsFromBase(code ?? base, base)),
    );
  const columns = rules.piles.filter(isColumn);
  const built = columns
    .filter((column) => piles[column].length)
    .sort((a, b) => soonestNeeded(b) - soonestNeeded(a));
  const wholeColumn = isColumn(grip.pile) && grip.index === 0;
  const spaces = wholeColumn ? [] : columns.filter((column) => !piles[column].length);
  const targets = [SUITS[0], ...built, ...rules.piles.filter(isCell), ...spaces];
  const moves = targets.map((target) => moveTo(position, grip, target));
  return moves.find((move) => !whyIllegal(position, move)) ?? null;
}

/** @param {Built} position @param {Grip} grip */
export function whyNoMove(position, grip) {
  const { rules, piles } = position;
  const code = piles[grip.pile][grip.index].code ?? "";
  // If the cards would build on some column, the most useful reason is why that move is illegal.
  const host = rules.piles.find((pile) => {
    const top = isColumn(pile) && piles[pile].at(-1)?.code;
    return top && rules.builds(code, top);
  });
  return (
    whyStuck(position, grip) ??
    (host && whyIllegal(position, moveTo(position, grip, host))) ??
    nowhereToGo(code)
  );
}

/** The moves home that can never cost a win. @param {Built} position */
export function safeMoves(position) {
  const { rules, piles } = position;
  // Taking a card from a waste turned in threes changes which cards the next pass shows.
  const sources = rules.piles.filter(
    (pile) => !isFoundation(pile) && (pile !== "waste" || rules.draw === 1),
  );
  return sources.flatMap((pile) => {
    const code = piles[pile].at(-1)?.code;
    if (!code || whyIllegal(position, `${code}-F`)) return [];
    /** @param {boolean} sameColour */
    const least = (sameColour) => {
      const suits = SUITS.filter(
        (s) => s !== code[1] && (isRed(s) === isRed(code[1])) === sameColour,
      );
      return Math.min(...suits.map((suit) => piles[suit].length));
    };
    const progress = { own: piles[code[1]].length, twin: least(true), other: least(false) };
    return rules.isSafe(progress) ? [`${code}-F`] : [];
  });
}
