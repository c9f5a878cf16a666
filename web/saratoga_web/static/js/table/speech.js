// The table in words, for screen readers.
import { plural } from "../lib/format.js";
import { cardAfterBase, cardName, SUIT_NAMES } from "../rules/cards.js";
import { isColumn, isFoundation } from "../rules/position.js";

/** @param {Position} position @param {string} pile */
export function describePile({ piles, base }, pile) {
  const names = piles[pile].map((card) => cardName(card.code));
  const count = plural(names.length, "card");
  if (isColumn(pile)) return `Column ${pile}: ${names.reverse().join(", on ") || "empty"}`;
  if (isFoundation(pile)) {
    const empty = base
      ? `empty, starts with the ${cardName(cardAfterBase(pile, base, 0))}`
      : "empty";
    return `Foundation of ${SUIT_NAMES[pile]}: ${names.at(-1) ?? empty}`;
  }
  if (pile === "stock") return `Stock: ${names.length ? count : "empty, turns the waste over"}`;
  const title = pile === "waste" ? "Waste" : "Reserve";
  const shown = names.slice(pile === "waste" ? -3 : -1).reverse();
  return `${title}: ${names.length ? `${shown.join(", on ")}; ${count}` : "empty"}`;
}

/** @param {string} move */
export function describeMove(move) {
  if (move === "S") return "Turn the stock.";
  if (move === "U") return "Undo.";
  if (move === "FINISH") return "Finish the game.";
  const [code, target] = move.split("-");
  return `${cardName(code)} to ${target === "F" ? "its foundation" : `column ${target}`}.`;
}

/** The cards that are up for play in Canfield's two hidden piles. @param {Position} position */
export function describeTops({ piles }) {
  return ["reserve", "waste"].map((pile) => {
    const code = piles[pile].at(-1)?.code;
    return code ? `${cardName(code)} on the ${pile}.` : "";
  });
}
