// When a game has stopped going anywhere. Only cards that the player has turned up are looked at.

import { t } from "../lib/words.js";
import { gripsOn } from "./choices.js";
import { afterMove } from "./moves.js";
import { liesFaceUp, topOf } from "./position.js";

/** @type {Impasse} */
export const NO_MOVE = { reason: t("No card can move."), final: true };

/** Whether a card that is up for play has yet to be named by the server.
 * @param {Position} position */
export const awaitsCard = (position) =>
  position.rules.piles.some(
    (pile) =>
      position.piles[pile].at(-1)?.code === null && liesFaceUp(position, topOf(position, pile)),
  );

/** Whether a tap would move some card. @param {Position} position */
export function canMoveFrom(position, piles = position.rules.piles) {
  const { bestMove } = position.rules;
  return piles.some((pile) => gripsOn(position, pile).some((grip) => bestMove(position, grip)));
}

/** @param {Position} position */
export const hasStock = ({ piles }) => piles.stock.length + piles.waste.length > 0;

/** This position, and those before it that differ only by turns of the stock.
 * @param {Position} position */
export function sinceLastCardMove(position) {
  const positions = [position];
  const stays = Object.keys(position.piles).filter((pile) => pile !== "stock" && pile !== "waste");
  for (let before = position.previous; before; before = before.previous) {
    const { piles } = before;
    if (stays.some((pile) => piles[pile].length !== position.piles[pile].length)) break;
    positions.push(before);
  }
  return positions;
}

/** Whether more turns would only show cards that have just come up, and had nowhere to go.
 * @param {Position} position @param {(position: Position) => boolean} offersMove */
export function stockIsFruitless(position, offersMove) {
  const pass = sinceLastCardMove(position);
  const next = /** @type {Position} */ (afterMove(position, "S"));
  const cameRound = pass.some(({ piles }) => piles.stock.length === next.piles.stock.length);
  return cameRound && !pass.some((each) => awaitsCard(each) || offersMove(each));
}
