// Names and words as people type them.
import { LOCALE } from "../lib/language.js";
import { latinDigits } from "../tournament/typed.js";

/** Takes as equal the ways in which one person types a word: in any case or width, and with or
 * without accents, spaces and punctuation. */
export const ALIKE = new Intl.Collator(LOCALE, { sensitivity: "base", ignorePunctuation: true });

/** A collator cannot search within a text. @param {string} text */
const plain = (text) =>
  latinDigits(text)
    .normalize("NFKD")
    .replace(/[\p{M}\p{P}\s]/gu, "")
    .toLowerCase();

/** Those whose name and tag hold what was typed.
 * @template {Named} Person @param {Person[]} people @param {string} typed */
export function matching(people, typed) {
  const wanted = plain(typed);
  return people.filter(({ name, tag }) => plain(name + tag).includes(wanted));
}
