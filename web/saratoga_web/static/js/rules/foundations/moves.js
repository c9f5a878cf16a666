// The moves of games that build on columns and send cards to foundations.

import { t } from "../../lib/words.js";
import { cardAfterBase, cardName, SUITS, stepsFromBase } from "../cards.js";
import { canFinish, describeCommand, transfer, turnStock, whyStuck } from "../moves.js";
import { isCell, isColumn, isFoundation, readMove } from "../piles.js";
import { locate } from "../position.js";
import { refusal } from "../refusals.js";

/** @typedef {Position<Rules & Building>} Built */

/** @param {Position} position @param {string} move @returns {Step} */
export function stepOf(position, move) {
  const target = readMove(move);
  const grip = target && locate(position, target.code);
  return { grips: grip ? [grip] : [], target: target?.pile };
}

/** @param {string} move */
export function describeMove(move) {
  const target = readMove(move);
  if (!target) return describeCommand(move) ?? move;
  const { code, pile } = target;
  const card = cardName(code);
  if (isFoundation(pile)) return t("{card} to its foundation.", { card });
  if (isCell(pile)) return t("{card} to cell {letter}.", { card, letter: pile.slice(-1) });
  return t("{card} to column {column}.", { card, column: pile });
}

/** @param {Built} position @param {Grip} grip */
export function whyNotLifted({ rules, piles }, grip) {
  if (isFoundation(grip.pile) && rules.homeIsFinal) return refusal("home_is_final");
  const run = piles[grip.pile].slice(grip.index).map((card) => card.code ?? "");
  if (run.length === 1) return null;
  if (!isColumn(grip.pile)) return refusal("top_card_only");
  const inOrder = run.slice(1).every((code, below) => rules.builds(code, run[below]));
  return rules.whyNotTogether?.(grip) ?? (inOrder ? null : refusal("not_in_sequence"));
}

/** @param {Built} position @param {string} move */
export function whyNotPlayed(position, move) {
  const { piles } = position;
  if (move === "S")
    return piles.stock.length + piles.waste.length ? null : refusal("nothing_to_turn");
  if (move === "FINISH") return canFinish(position) ? null : refusal("cannot_finish");
  const { code = "", pile = "" } = readMove(move) ?? {};
  const grip = locate(position, code);
  if (!grip) return t("That card is not on the table.");
  if (!piles[pile]) return refusal("no_such_pile");
  const whyNot = isFoundation(pile) ? whyNotHome : isCell(pile) ? whyNotInCell : whyNotOnColumn;
  return whyStuck(position, grip) ?? whyNot(position, grip, code, pile);
}

/** @typedef {(position: Built, grip: Grip, code: string, target: string) => string | null} Check */

/** @type {Check} */
function whyNotHome({ piles, base }, { pile, index }, code, suit) {
  if (isFoundation(pile)) return refusal("already_home");
  if (index < piles[pile].length - 1) return refusal("home_singly");
  const next = cardAfterBase(suit, base, piles[suit].length);
  return code === next ? null : refusal("foundation_needs", { card: cardName(next) });
}

/** @type {Check} */
function whyNotInCell({ piles }, { pile, index }, _code, cell) {
  if (isCell(pile)) return refusal("already_in_cell");
  return piles[cell].length || index < piles[pile].length - 1 ? refusal("cell_holds_one") : null;
}

/** @type {Check} */
function whyNotOnColumn(position, grip, code, column) {
  const { rules, piles } = position;
  if (grip.pile === column) return refusal("same_column");
  const top = piles[column].at(-1)?.code;
  if (top === null) return t("That column’s card is not turned up yet.");
  if (top && !rules.builds(code, top)) {
    return refusal(rules.misfit, { card: cardName(code), top: cardName(top) });
  }
  return rules.whyNotOn?.(position, grip, column) ?? null;
}

/** Whether moves to the foundations alone, from columns and cells, would win.
 * @param {Position} position */
export function playsOut({ rules, piles, base }) {
  if (piles.stock.length + piles.waste.length + piles.reserve.length) return false;
  const home = Object.fromEntries(SUITS.map((suit) => [suit, piles[suit].length]));
  const sources = rules.piles
    .filter((pile) => !isFoundation(pile))
    .map((pile) => piles[pile].map((card) => card.code));
  for (;;) {
    const ready = sources.find((source) => {
      const top = source.at(-1);
      return top && stepsFromBase(top, base) === home[top[1]];
    });
    const code = ready?.pop();
    if (!code) return sources.every((source) => source.length === 0);
    home[code[1]]++;
  }
}

/** @param {Built} position @param {string} move */
export function apply(position, move) {
  if (move === "S") return turnStock(position);
  const { grips, target } = stepOf(position, move);
  if (!target) return sendAllHome(position.piles, position.base);
  const [grip] = grips;
  const { fillsSpaces } = position.rules;
  transfer(position, grip, target);
  if (fillsSpaces && isColumn(grip.pile) && !grip.index) {
    transfer(position, { pile: fillsSpaces, index: -1 }, grip.pile);
  }
}

/** Cards not yet seen take the places left over, and the server's next board names them.
 * @param {Position["piles"]} piles @param {string} base */
function sendAllHome(piles, base) {
  const cards = Object.values(piles).flat();
  const unseen = cards.filter((card) => !card.code);
  for (const pile in piles) piles[pile] = [];
  for (const suit of SUITS) {
    piles[suit] = Array.from({ length: 13 }, (_, steps) => {
      const code = cardAfterBase(suit, base, steps);
      return cards.find((card) => card.code === code) ?? /** @type {Card} */ (unseen.pop());
    });
  }
}
