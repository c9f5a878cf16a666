import { LOCALE } from "../lib/language.js";

/** Takes as equal the ways in which one person types a word: in any case or width, and with or
 * without accents, spaces and punctuation. */
export const ALIKE = new Intl.Collator(LOCALE, { sensitivity: "base", ignorePunctuation: true });
