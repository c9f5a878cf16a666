import { GAMES } from "../rules/games.js";
import { t } from "./words.js";

const LARGEST = BigInt(Number.MAX_SAFE_INTEGER);
const DEAL_LINK = /\/play\/([\w-]+)\/([^\s/?#]+)/i;
const LABEL = /^(?:(?:deal|game)\s*)?(?:number|no\.?|#)?\s*:?\s*/i;
// The quotes, brackets and full stop that come along when a number is copied from a sentence.
const WRAPPING = /^["'“‘«([<\s]+|["'”’»)\]>.,;!。\s]+$/g;
// As a spreadsheet writes a whole number. Three zeros would be a thousand.
const NO_FRACTION = /(\d)\.00?$/;
// Thousands, or India's lakhs and crores.
const GROUPED = /^\d{1,3}([,.'’_ ])(?:\d{2,3}\1)*\d{3}$/;

/**
 * Reads a deal number the way people type or paste one. A link also names its game.
 * @param {string} typed
 * @returns {{deal: number, game?: string} | {problem: string}}
 */
export function readDealNumber(typed) {
  // Before decoding, which could put a space inside the link's number and so cut it short.
  const link = typed.match(DEAL_LINK);
  if (link) {
    const game = link[1].toLowerCase();
    if (!Object.hasOwn(GAMES, game)) return { problem: t("That link names no game of ours.") };
    const read = readDealNumber(link[2]);
    return "deal" in read ? { deal: read.deal, game } : read;
  }
  const text = tidy(typed).replace(WRAPPING, "");
  if (/:\/\/|^\/\w|^www\./i.test(text)) {
    return {
      problem: t("That link has no deal number in it. Open it in the address bar instead."),
    };
  }
  const number = text.replace(LABEL, "").replace(NO_FRACTION, "$1");
  const problem = fault(number);
  if (problem) return { problem };
  const deal = BigInt(number.replace(/\D/g, ""));
  if (deal < 1n) return { problem: t("Deal numbers start at 1.") };
  if (deal > LARGEST) {
    return { problem: t("That is too large. The last deal is {last}.", { last: Number(LARGEST) }) };
  }
  return { deal: Number(deal) };
}

/** @param {string} typed */
function tidy(typed) {
  return decodePercents(typed)
    .replace(/\p{No}/gu, "^") // Normalising would turn 10² into 102.
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, asciiDigit)
    .replaceAll("٬", ",")
    .replaceAll("٫", ".")
    .replace(/\s+/g, " ")
    .trim();
}

/** @param {string} text */
function decodePercents(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Unicode lays out every script's digits in runs from zero to nine. @param {string} digit */
function asciiDigit(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let zero = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((point - zero) % 10);
}

/** @param {string} number */
function fault(number) {
  if (/^\d+$/.test(number) || GROUPED.test(number)) return null;
  if (!number) return t("Type a deal number, such as 1234.");
  if (/^[-−–] ?\d/.test(number)) return t("Deal numbers are never negative. They start at 1.");
  if (/^\d*[.,]\d+$/.test(number)) return t("A deal number is a whole number, with no decimals.");
  if (/^[\d.,]+e\+\d+$/i.test(number)) {
    return t("A spreadsheet may have rounded that number. Type all its digits.");
  }
  const stray = number.match(/[^\d,.'’_ ]/u);
  if (stray)
    return t("A deal number has only digits, and “{sign}” is not one.", { sign: stray[0] });
  return t("Those digits are grouped oddly. Type one number, without separators.");
}
