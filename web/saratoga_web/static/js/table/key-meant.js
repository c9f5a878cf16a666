// The table's keys are named for a Latin keyboard, and must work on any other.

/** Dvorak has all its Latin letters elsewhere, so these mean only themselves.
 * @type {Record<string, string>} */
const DVORAK_MARKS = { KeyQ: "'\"", KeyW: ",<", KeyE: ".>", KeyZ: ";:" };
const QUESTION_MARKS = /^[?؟？՞]$/;
/** A Latin letter, or a named key other than those that an accent or an input method sends. */
const MEANS_ITSELF = /^(?!Dead|Process)\p{Script=Latin}+$/u;

/** The key in lower case or, if it types nothing that the table knows, the one in its place on a
 * US keyboard. @param {KeyboardEvent} event */
export function keyMeant({ key, code, shiftKey }) {
  const isForeign = /^[^\p{ASCII}\p{Script=Latin}]/u.test(key);
  if (QUESTION_MARKS.test(key) || (code === "Slash" && shiftKey && isForeign)) return "?";
  // AZERTY keeps its digits behind Shift, and other scripts have their own.
  const digit = code.match(isForeign ? /^(?:Digit|Numpad)(\d)$/ : /^Digit(\d)$/)?.[1];
  if (digit) return digit;
  // Not only foreign letters: Hebrew and Greek have punctuation on some of these keys.
  const byPlace =
    /^Key/.test(code) && !MEANS_ITSELF.test(key) && !DVORAK_MARKS[code]?.includes(key);
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}
