// The table in words, for screen readers.
import { t } from "../lib/words.js";
import { cardAfterBase, cardName, WITHHELD } from "../rules/cards.js";
import { isFoundation, pileName } from "../rules/piles.js";
import { withholdsFoundations } from "../rules/position.js";

/** @param {Position} position @param {string} id */
export function describePile(position, id) {
  const { rules, piles, base } = position;
  const { describe, shows, sign } = rules.kinds[id];
  if (describe) return describe(position, id);
  const pile = pileName(rules, id);
  const count = piles[id].length;
  // Translators: spectators may not see this pile's cards yet.
  if (isFoundation(id) && withholdsFoundations(position)) return t("{pile}: withheld", { pile });
  if (!count) {
    if (isFoundation(id) && base) {
      const card = cardName(cardAfterBase(id, base, 0));
      // Translators: {card} is in the nominative, so "first card: {card}" will do.
      return t("{pile}: empty, starts with the {card}", { pile, card });
    }
    return sign?.(position) === "redeal"
      ? t("{pile}: empty, turns the waste over", { pile })
      : t("{pile}: empty", { pile });
  }
  if (shows === "none") {
    return t("{pile}: {count, plural, one {# card} other {# cards}}", { pile, count });
  }
  const cards = inSight(position, id);
  return ["stock", "waste", "reserve"].includes(id)
    ? t("{pile}: {cards}; {count, plural, one {# card} other {# cards}}", { pile, cards, count })
    : t("{pile}: {cards}", { pile, cards });
}

/** A pile's cards, listed from the top down. @param {Position} position @param {string} pile */
function inSight({ rules, piles, faceDown }, pile) {
  const { fan } = rules.kinds[pile];
  const backs = faceDown[pile] ?? 0;
  const cards = piles[pile].slice(fan === "column" ? backs : fan === "last three" ? -3 : -1);
  const names = cards.every(({ code }) => code === WITHHELD)
    ? [
        t("{count, plural, one {# withheld card} other {# withheld cards}}", {
          count: cards.length,
        }),
      ]
    : cards.map((card) => cardName(card.code)).reverse();
  if (backs) {
    names.push(t("{backs, plural, one {# face-down card} other {# face-down cards}}", { backs }));
  }
  // Translators: lists a pile's cards from the top down. Both values are in the nominative, so
  // "{upper}, beneath it: {lower}" will do.
  return names.reduce((upper, lower) => t("{upper}, on {lower}", { upper, lower }));
}
