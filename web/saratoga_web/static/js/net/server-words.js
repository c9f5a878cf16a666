import { format } from "../lib/words.js";
// Empty for English. The bundler fills it for any other language.
import WORDS from "./server-words.json" with { type: "json" };

/** A refusal or a hint's reason in the page's language, or in English if it is from a later release.
 * @param {string} english
 * @param {{key?: string, values?: import("../lib/words.js").TextValues}} sent */
export function serverWords(english, { key = "", values = {} }) {
  const message = /** @type {Record<string, string>} */ (WORDS)[key];
  return message ? format(message, values).join("") : english;
}
