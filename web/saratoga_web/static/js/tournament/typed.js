// Numbers as people type them, on any keyboard.
import { number } from "../lib/language.js";

/** Turns full-width, Arabic-Indic and Persian digits into 0 to 9. @param {string} text */
export const latinDigits = (text) =>
  text.normalize("NFKC").replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));

/** Reads `12`, `١٢` and `12,0` alike, and thousands as this language writes them.
 * @param {string} text @returns {number | null} null for anything but a whole number */
export function wholeNumber(text) {
  const typed = latinDigits(text)
    .replace(/\p{Cf}/gu, "")
    .trim();
  const [, whole] = typed.match(/^(\d+)(?:[.,٫]0{1,2})?$/) ?? [];
  if (whole) return Number(whole);
  const digits = Number(typed.replace(/\D/g, ""));
  return latinDigits(number(digits)) === typed.replaceAll("٬", ",") ? digits : null;
}
