// What Klondike, FreeCell, Canfield and Canister have in common.

import { t } from "../../lib/words.js";
import { cardAfterBase, DECK_SIZE, SUITS, stepsFromBase, WITHHELD } from "../cards.js";
import { canMoveFrom, hasStock, NO_MOVE, stockIsFruitless } from "../dead-ends.js";
import { CELLS, cardNews, kindOf, kindsOf } from "../piles.js";
import { boardHome, over, revealAsDealt, usualCodes } from "../position.js";
import { bestMove, moveTo, safeMoves, whyNoMove } from "./choices.js";
import { apply, describeMove, stepOf, whyNotLifted, whyNotPlayed } from "./moves.js";

/**
 * @param {Variant & Building & Pick<Rules, "piles" | "plans" | "deal" | "guide" | "showsBase">} own
 * @returns {Rules}
 */
export function withFoundations(own) {
  return {
    ...own,
    homeWord: "home",
    packSize: DECK_SIZE,
    kinds: kindsOf(["waste", "reserve", "stock", ...own.piles], kindOf),
    gesture: "carry",
    codesOn,
    reveal,
    home: ({ piles }) => SUITS.reduce((sum, suit) => sum + piles[suit].length, 0),
    moveTo,
    stepOf,
    describeMove,
    whyStuck: whyNotLifted,
    whyIllegal: whyNotPlayed,
    apply,
    bestMove,
    whyNoMove,
    safeMoves,
    impasse,
    news,
  };
}

/** @param {Board} board */
function codesOn(board) {
  const codes = usualCodes(board);
  codes.reserve = board.reserve_top ? over(board.reserve_count - 1, [board.reserve_top]) : [];
  board.cells?.forEach((code, index) => {
    codes[CELLS[index]] = code ? [code] : [];
  });
  SUITS.forEach((suit, index) => {
    const top = board.foundations[index];
    if (top === WITHHELD) {
      // Only their total is known, so it is shared out evenly.
      codes[suit] = Array(Math.ceil((boardHome(board) - index) / SUITS.length)).fill(WITHHELD);
      return;
    }
    const length = top ? stepsFromBase(top, board.base) + 1 : 0;
    codes[suit] = Array.from({ length }, (_, steps) => cardAfterBase(suit, board.base, steps));
  });
  return codes;
}

/** The stock and waste keep their order, and have lost whatever is now elsewhere.
 * @type {Rules["reveal"]} */
function reveal(position, deal) {
  const { stock, waste, ...others } = position.piles;
  revealAsDealt(position, deal, Object.keys(others));
  const elsewhere = new Set(Object.values(others).flatMap((pile) => pile.map(({ code }) => code)));
  const talon = (deal.stock ?? []).filter((code) => !elsewhere.has(code)).reverse();
  [...waste, ...[...stock].reverse()].forEach((card, index) => {
    card.code ??= talon[index];
  });
}

/** @type {Rules["impasse"]} */
function impasse(position) {
  if (!hasStock(position)) return canMoveFrom(position) ? null : NO_MOVE;
  if (!stockIsFruitless(position, (each) => canMoveFrom(each, ["waste"]))) return null;
  const final = !canMoveFrom(position);
  const reason = final
    ? t("No card can move, and the stock has none to play.")
    : t("No card of the stock can be played. Try a move on the table, or undo.");
  return { reason, final };
}

/** The cards that are up for play on piles that hide others. @type {Rules["news"]} */
function news({ piles, faceDown }) {
  const turned = Object.keys(faceDown).filter((pile) => piles[pile].length === faceDown[pile] + 1);
  return ["reserve", "waste", ...turned].flatMap((pile) => {
    const card = piles[pile].at(-1);
    return card?.code ? [[card, cardNews(card.code, pile)]] : [];
  });
}
