// The table in words, for screen readers.
import { plural } from "../lib/format.js";
import { cardAfterBase, cardName, SUIT_NAMES, WITHHELD } from "../rules/cards.js";
import { isCell, isColumn, isFoundation, kindOf, readMove } from "../rules/piles.js";
import { withholdsFoundations } from "../rules/position.js";

/** @param {string} pile */
function pileName(pile) {
  const { title } = kindOf(pile);
  if (isFoundation(pile)) return `${title} of ${SUIT_NAMES[pile]}`;
  return isColumn(pile) || isCell(pile) ? `${title} ${pile.at(-1)}` : title;
}

/** @param {Position} position @param {string} pile */
export function describePile(position, pile) {
  const withheld = isFoundation(pile) && withholdsFoundations(position);
  return `${pileName(pile)}: ${withheld ? "withheld" : contents(position, pile)}`;
}

/** @param {Position} position @param {string} pile */
function contents({ piles, base, faceDown }, pile) {
  const { fan, shows } = kindOf(pile);
  const cards = piles[pile];
  if (!cards.length) {
    if (isFoundation(pile) && base)
      return `empty, starts with the ${cardName(cardAfterBase(pile, base, 0))}`;
    return shows === "none" ? "empty, turns the waste over" : "empty";
  }
  const count = plural(cards.length, "card");
  if (shows === "none") return count;
  const backs = faceDown[pile] ?? 0;
  const inSight = cards.slice(fan === "column" ? backs : fan === "last three" ? -3 : -1);
  const names = inSight.every(({ code }) => code === WITHHELD)
    ? [plural(inSight.length, "withheld card")]
    : inSight.map((card) => cardName(card.code)).reverse();
  if (backs) names.push(plural(backs, "face-down card"));
  return names.join(", on ") + (kindOf(pile).takesCards ? "" : `; ${count}`);
}

/** @param {string} move */
export function describeMove(move) {
  const target = readMove(move);
  if (!target) return { S: "Turn the stock.", U: "Undo." }[move] ?? "Finish the game.";
  const { code, pile } = target;
  const place = isFoundation(pile) ? "its foundation" : pileName(pile).replace("C", "c");
  return `${cardName(code)} to ${place}.`;
}

/** The cards that are up for play on piles that hide others. @param {Position} position */
export function describeTops({ piles, faceDown }) {
  const turned = Object.keys(faceDown).filter((pile) => piles[pile].length === faceDown[pile] + 1);
  return ["reserve", "waste", ...turned].flatMap((pile) => {
    const code = piles[pile].at(-1)?.code;
    const place = isColumn(pile) ? `in column ${pile}` : `on the ${pile}`;
    return code ? [`${cardName(code)} ${place}.`] : [];
  });
}
