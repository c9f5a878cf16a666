// Predicts the engine's rulings, so that a move shows before the server has seen it.
// tests/browser/test_prediction.py holds the two together.
import { cardAfterBase, cardName, isRed, rankOf, SUITS, stepsFromBase } from "./cards.js";
import { cardsHome, columnIds, isColumn, isFoundation, locate } from "./position.js";

/** @param {Position} position */
export const isWon = (position) => cardsHome(position) === 52;

/** @param {Game} game @param {string} code @param {string} onto */
function builds(game, code, onto) {
  const above = game.family === "canfield" ? (rankOf(code) + 1) % 13 : rankOf(code) + 1;
  return rankOf(onto) === above && (game.anySuit || isRed(code[1]) !== isRed(onto[1]));
}

/**
 * Why these cards cannot be picked up, or null if they can.
 * @param {Position} position @param {Grip} grip
 */
export function whyStuck({ game, piles }, { pile, index }) {
  const codes = piles[pile].slice(index).map((card) => card.code);
  if (pile === "stock" || codes.includes(null)) return "That card is not turned up yet.";
  if (isFoundation(pile) && game.family === "canfield") return "A card that is home stays home.";
  if (codes.length === 1) return null;
  if (!isColumn(pile)) return "Only the top card of that pile can move.";
  if (game.moves === "card") return "Only one card moves at a time in this game.";
  if (game.moves === "column") {
    return index === 0 ? null : "Move a column’s top card, or the whole column.";
  }
  const run = /** @type {string[]} */ (codes);
  const inOrder = run.slice(1).every((code, below) => builds(game, code, run[below]));
  return inOrder ? null : "The cards on top of that one are not in sequence.";
}

/**
 * Why a move is illegal, in a player's words, or null if it is legal.
 * @param {Position} position @param {string} move
 * @returns {string | null}
 */
export function whyIllegal(position, move) {
  const { piles } = position;
  if (isWon(position)) return "The game is won.";
  if (move === "U") return position.canUndo ? null : "There is nothing to undo.";
  if (move === "S") return piles.stock.length + piles.waste.length ? null : "No cards to turn.";
  if (move === "FINISH") return canFinish(position) ? null : "Some cards still need moving.";
  const [code, target] = move.split("-");
  const grip = locate(position, code);
  if (!grip) return "That card is not on the table.";
  return (
    whyStuck(position, grip) ??
    (target === "F" ? whyNotHome(position, grip, code) : whyNotOn(position, grip, code, target))
  );
}

/** @param {Position} position @param {Grip} grip @param {string} code */
function whyNotHome({ piles, base }, { pile, index }, code) {
  if (isFoundation(pile)) return "That card is already home.";
  if (index < piles[pile].length - 1) return "Cards go home one at a time.";
  const next = cardAfterBase(code[1], base, piles[code[1]].length);
  return code === next ? null : `That foundation needs the ${cardName(next)} next.`;
}

/** @param {Position} position @param {Grip} grip @param {string} code @param {string} column */
function whyNotOn({ game, piles }, grip, code, column) {
  if (!piles[column]) return "There is no such column.";
  if (grip.pile === column) return "It is in that column already.";
  const top = piles[column].at(-1);
  if (!top) return game.kingsOnly && code[0] !== "K" ? "Only a King may fill a space." : null;
  if (!top.code) return "That column’s card is not turned up yet.";
  if (builds(game, code, top.code)) return null;
  const rule = game.anySuit ? "one rank at a time" : "in alternating colours";
  return `The ${cardName(code)} can’t go on the ${cardName(top.code)}: build down, ${rule}.`;
}

/** Whether moves to the foundations alone would win. @param {Position} position */
export function canFinish(position) {
  const { game, piles, base } = position;
  if (isWon(position) || piles.stock.length + piles.waste.length + piles.reserve.length) {
    return false;
  }
  const home = Object.fromEntries(SUITS.map((suit) => [suit, piles[suit].length]));
  const columns = columnIds(game).map((id) => piles[id].map((card) => card.code));
  for (;;) {
    const ready = columns.find((column) => {
      const top = column.at(-1);
      return top && stepsFromBase(top, base) === home[top[1]];
    });
    const code = ready?.pop();
    if (!code) return columns.every((column) => column.length === 0);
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
  const piles = { ...position.piles };
  if (move === "S") turnStock(piles, position.game.draw);
  else if (move === "FINISH") playAllHome(piles, position);
  else {
    const [code, target] = move.split("-");
    const { pile, index } = /** @type {Grip} */ (locate(position, code));
    transfer(piles, pile, index, target === "F" ? code[1] : target);
    if (isColumn(pile) && index === 0) transfer(piles, "reserve", -1, pile);
  }
  const next = { ...position, piles, previous: position };
  return { ...next, canUndo: !isWon(next) };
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
  } else [piles.stock, piles.waste] = [piles.waste.toReversed(), []];
}

/** @param {Position["piles"]} piles @param {Position} position */
function playAllHome(piles, { game, base }) {
  for (const column of columnIds(game)) {
    for (const card of piles[column]) {
      const code = /** @type {string} */ (card.code);
      piles[code[1]] = [...piles[code[1]]];
      piles[code[1]][stepsFromBase(code, base)] = card;
    }
    piles[column] = [];
  }
}
