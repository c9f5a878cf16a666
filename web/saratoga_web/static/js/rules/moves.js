// Predicts the engine's rulings, so that a move shows before the server has seen it. This is what
// all families share. tests/browser/test_prediction.py holds it to the engine.
import { cardAfterBase, cardName, DECK_SIZE, SUITS, stepsFromBase } from "./cards.js";
import { isCell, isColumn, isFoundation, readMove } from "./piles.js";
import { cardsHome, isFaceUp, locate } from "./position.js";
import { refusal } from "./refusals.js";

/** @param {Position} position */
export const isWon = (position) => cardsHome(position) === DECK_SIZE;

/** @param {Position} position */
export const canFinish = (position) =>
  position.base !== "" && !isWon(position) && position.rules.canFinish(position);

/**
 * Why these cards cannot be picked up, or null if they can.
 * @param {Position} position @param {Grip} grip
 */
export function whyStuck(position, grip) {
  const { rules, piles } = position;
  if (!isFaceUp(position, grip)) return "That card is not turned up yet.";
  if (isFoundation(grip.pile) && rules.homeIsFinal) return refusal("home_is_final");
  const run = piles[grip.pile].slice(grip.index).map((card) => card.code ?? "");
  if (run.length === 1) return null;
  if (!isColumn(grip.pile)) return refusal("top_card_only");
  const inOrder = run.slice(1).every((code, below) => rules.builds(code, run[below]));
  return rules.whyNotTogether?.(grip) ?? (inOrder ? null : refusal("not_in_sequence"));
}

/**
 * Why a move is illegal, in a player's words, or null if it is legal.
 * @param {Position} position @param {string} move
 * @returns {string | null}
 */
export function whyIllegal(position, move) {
  const { piles } = position;
  if (isWon(position)) return refusal("won");
  if (move === "U") return position.canUndo ? null : refusal("nothing_to_undo");
  if (move === "S")
    return piles.stock.length + piles.waste.length ? null : refusal("nothing_to_turn");
  if (move === "FINISH") return canFinish(position) ? null : refusal("cannot_finish");
  const { code = "", pile = "" } = readMove(move) ?? {};
  const grip = locate(position, code);
  if (!grip) return "That card is not on the table.";
  if (!piles[pile]) return refusal("no_such_pile");
  const whyNot = isFoundation(pile) ? whyNotHome : isCell(pile) ? whyNotInCell : whyNotOnColumn;
  return whyStuck(position, grip) ?? whyNot(position, grip, code, pile);
}

/** @typedef {(position: Position, grip: Grip, code: string, target: string) => string | null} Check */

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
  if (top === null) return "That column’s card is not turned up yet.";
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

/**
 * The position after a legal move, or null for an undo that only the server can work out.
 * @param {Position} position @param {string} move
 * @returns {Position | null}
 */
export function afterMove(position, move) {
  if (move === "U") return position.previous;
  const { rules, base } = position;
  const next = { ...position, piles: { ...position.piles }, previous: position };
  const { piles } = next;
  const target = readMove(move);
  if (target) {
    const { pile, index } = /** @type {Grip} */ (locate(position, target.code));
    transfer(piles, pile, index, target.pile);
    if (rules.fillsSpaces && isColumn(pile) && !index) transfer(piles, rules.fillsSpaces, -1, pile);
    if (index && index === next.faceDown[pile])
      next.faceDown = { ...next.faceDown, [pile]: index - 1 };
  } else if (move === "S") turnStock(piles, rules.draw);
  else sendAllHome(piles, base);
  next.canUndo = !isWon(next);
  return next;
}

/** @param {Position["piles"]} piles @param {string} from @param {number} index @param {string} to */
function transfer(piles, from, index, to) {
  piles[to] = [...piles[to], ...piles[from].slice(index)];
  piles[from] = piles[from].slice(0, index);
}

/** @param {Position["piles"]} piles @param {number} draw */
function turnStock(piles, draw) {
  if (piles.stock.length) {
    for (let turned = 0; turned < draw; turned++) transfer(piles, "stock", -1, "waste");
  } else [piles.stock, piles.waste] = [[...piles.waste].reverse(), []];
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
