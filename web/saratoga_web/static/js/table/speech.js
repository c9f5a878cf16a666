// The table in words, for screen readers.
import { plural } from "../lib/format.js";
import { cardAfterBase, cardName, WITHHELD } from "../rules/cards.js";
import { isFoundation, pileName } from "../rules/piles.js";
import { withholdsFoundations } from "../rules/position.js";

/** @param {Position} position @param {string} pile */
export function describePile(position, pile) {
  const { rules } = position;
  const withheld = isFoundation(pile) && withholdsFoundations(position);
  return (
    rules.kinds[pile].describe?.(position, pile) ??
    `${pileName(rules, pile)}: ${withheld ? "withheld" : contents(position, pile)}`
  );
}

/** @param {Position} position @param {string} pile */
function contents(position, pile) {
  const { rules, piles, base, faceDown } = position;
  const { fan, shows, sign } = rules.kinds[pile];
  const cards = piles[pile];
  if (!cards.length) {
    if (isFoundation(pile) && base)
      return `empty, starts with the ${cardName(cardAfterBase(pile, base, 0))}`;
    return sign?.(position) === "redeal" ? "empty, turns the waste over" : "empty";
  }
  const count = plural(cards.length, "card");
  if (shows === "none") return count;
  const backs = faceDown[pile] ?? 0;
  const inSight = cards.slice(fan === "column" ? backs : fan === "last three" ? -3 : -1);
  const names = inSight.every(({ code }) => code === WITHHELD)
    ? [plural(inSight.length, "withheld card")]
    : inSight.map((card) => cardName(card.code)).reverse();
  if (backs) names.push(plural(backs, "face-down card"));
  const isCounted = pile === "stock" || pile === "waste" || pile === "reserve";
  return names.join(", on ") + (isCounted ? `; ${count}` : "");
}
