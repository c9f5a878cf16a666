// Rules that more than one family has.

import { t } from "../lib/words.js";
import { cardName, coloursDiffer, isOneBelow } from "./cards.js";
import { refusal } from "./refusals.js";

/** @type {Pick<Building, "builds" | "misfit">} */
export const ALTERNATING = {
  builds: (code, onto) => isOneBelow(code, onto) && coloursDiffer(code, onto),
  misfit: "not_alternating",
};

/** @type {NonNullable<Building["whyNotOn"]>} */
export function onlyKingsFillSpaces({ piles }, { pile, index }, column) {
  const fits = piles[column].length || piles[pile][index].code?.[0] === "K";
  return fits ? null : refusal("kings_only");
}

/**
 * Where cards can come back from the foundations, one that is home may yet be wanted on this
 * card, to hold a lower one of the twin suit.
 * @type {Building["isSafe"]}
 */
export const safeIfCardsReturn = ({ own, twin, other }) =>
  own <= 1 || (other >= own && twin >= own - 1);

/** @param {string} code */
export const nowhereToGo = (code) => t("The {card} has nowhere to go.", { card: cardName(code) });
