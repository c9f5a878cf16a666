// The bundler swaps this JSON file for that of the language that it is building.
import language from "./language.json" with { type: "json" };

/** `de`, as in `?lang=de`. */
export const LANGUAGE = language.tag;
/** For `Intl` and `toLocale…`. */
export const LOCALE = language.locale;
export const RIGHT_TO_LEFT = language.rightToLeft;

const NUMBERS = new Intl.NumberFormat(LOCALE);

/** `1,024` @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** A link to pass on. Its preview in a chat is in the sender's language, and its page in the
 * reader's own. @param {string} url */
export function forSharing(url) {
  const link = new URL(url);
  if (LANGUAGE !== "en") link.searchParams.set("via", LANGUAGE);
  return link.href;
}
