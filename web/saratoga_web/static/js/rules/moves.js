// Predicts the engine's rulings, so that a move shows before the server has seen it. This is what
// all families share. tests/browser/test_prediction.py holds it to the engine.

import { t } from "../lib/words.js";
import { cardsHome, isFaceUp } from "./position.js";
import { refusal } from "./refusals.js";

const NOT_TURNED_UP = t("That card is not turned up yet.");

/** @param {Position} position */
export const isWon = (position) => cardsHome(position) === position.rules.goal;

/** @param {Position} position */
export const canFinish = (position) =>
  position.base !== "" && !isWon(position) && Boolean(position.rules.canFinish?.(position));

/**
 * Why these cards cannot be picked up, or null if they can.
 * @param {Position} position @param {Grip} grip
 */
export function whyStuck(position, grip) {
  return isFaceUp(position, grip) ? position.rules.whyStuck(position, grip) : NOT_TURNED_UP;
}

/**
 * Why a move is illegal, in a player's words, or null if it is legal.
 * @param {Position} position @param {string} move
 * @returns {string | null}
 */
export function whyIllegal(position, move) {
  const { rules } = position;
  if (isWon(position)) return refusal("won");
  if (move === "U") return position.canUndo ? null : refusal("nothing_to_undo");
  if (move === "FINISH" && !rules.canFinish) return refusal("no_finish");
  return rules.whyIllegal(position, move);
}

/**
 * The position after a legal move, or null for an undo that only the server can work out.
 * @param {Position} position @param {string} move
 * @returns {Position | null}
 */
export function afterMove(position, move) {
  if (move === "U") return position.previous;
  const next = { ...position, piles: { ...position.piles }, previous: position };
  position.rules.apply(next, move);
  next.canUndo = !isWon(next);
  return next;
}

/** Moves a card with those on it, and turns up the card of a column that they leave bare.
 * @param {Position} position @param {Grip} grip an index of -1 is the top card @param {string} to */
export function transfer(position, { pile, index }, to) {
  const { piles, faceDown } = position;
  piles[to] = [...piles[to], ...piles[pile].slice(index)];
  piles[pile] = piles[pile].slice(0, index);
  if (index && index === faceDown[pile]) position.faceDown = { ...faceDown, [pile]: index - 1 };
}

/** Turns cards onto the waste or, with none left, turns the waste over. @param {Position} position */
export function turnStock(position) {
  const { piles, rules } = position;
  if (!piles.stock.length) [piles.stock, piles.waste] = [[...piles.waste].reverse(), []];
  else
    for (let n = 0; n < rules.draw; n++) transfer(position, { pile: "stock", index: -1 }, "waste");
}

/** The words for `S`, `U` and `FINISH`. @param {string} move @returns {string | undefined} */
export const describeCommand = (move) =>
  ({ S: t("Turn the stock."), U: t("Undo."), FINISH: t("Finish the game.") })[move];
