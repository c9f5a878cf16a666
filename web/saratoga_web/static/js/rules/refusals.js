import { format } from "../lib/words.js";
// refusals.json is a link to the engine's file, so the page and the engine use the same words.
import REFUSALS from "./refusals.json" with { type: "json" };

/** @typedef {keyof typeof REFUSALS} Reason */

/** Why a move is illegal, as a sentence.
 * @param {Reason} reason @param {Record<string, string | number>} [details] fills placeholders */
export const refusal = (reason, details = {}) => format(REFUSALS[reason], details).join("");
