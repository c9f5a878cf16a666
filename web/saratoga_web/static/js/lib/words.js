// All that a visitor reads or hears goes through these, as a whole sentence or label in one
// literal. The bundler swaps each literal for its translation, so nothing is looked up here.
import { LOCALE, RIGHT_TO_LEFT } from "./language.js";
import { formatter } from "./message-format.js";

/** @typedef {Record<string, string | number | boolean>} TextValues */

export const format = formatter(LOCALE, RIGHT_TO_LEFT);

/** `t("{count, plural, one {# card} other {# cards}} left", { count })`
 * @param {string} message @param {TextValues} [values] */
export const t = (message, values = {}) => format(message, values).join("");

/** As `t`, for English that has two meanings: `tc("cards on the foundations", "Home")`.
 * @param {string} _context @param {string} message @param {TextValues} [values] */
export const tc = (_context, message, values = {}) => format(message, values).join("");

/** As `t`, with elements for values and functions for tags:
 * `rich("{name} has <link>won</link>.", { name: nameOf(player), link: (words) => h("a", …, words) })`
 * @param {string} message @param {import("./message-format.js").Values} values */
export const rich = (message, values) => format(message, values);
