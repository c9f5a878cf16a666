// A table as it leaves the site, on paper or in a chat: its description, rows and words.

import { ordinal } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { t } from "../lib/words.js";

/** @typedef {Partial<Named> & {rank?: number | string | null, name: string}} Row */

/**
 * @template R
 * @typedef {object} Table
 * @property {string} title such as "Season, June 2030"
 * @property {string} [owner] the club or the event that it belongs to
 * @property {boolean} [provisional] whether it may still change, as it may if a row is `held`
 * @property {R[]} rows those at hand
 * @property {number} [offset] how many come before those
 * @property {number} [total] how many there are, if not all are at hand
 * @property {(range: string) => Promise<R[]>} [read] more, given `offset=…&limit=…`
 * @property {[place: string | null, name: string]} [headings] of the first two columns
 * @property {[heading: string, cell: (row: R) => string | number | null, words?: "words"][]} columns
 *   the further ones, on paper
 * @property {(row: R) => string} result what follows a name in a chat
 * @property {(string | false)[]} [notes] sentences that go under it everywhere
 * @property {string} csv the path of its spreadsheet
 */

const PAGE = 200; // The most that the server gives at once.
const NOTES_IN_A_CHAT = 8;

/** The first `most` rows, read from the server unless they are at hand.
 * @template {Row} R @param {Table<R>} table @param {number} most @returns {Promise<Table<R>>} */
export async function topOf(table, most) {
  const { rows, read, offset = 0, total = rows.length } = table;
  const wanted = Math.min(total, most);
  if (!read || (offset === 0 && rows.length >= wanted))
    return { ...table, total, rows: rows.slice(0, most) };
  const pages = Array.from({ length: Math.ceil(wanted / PAGE) }, (_, page) =>
    read(`offset=${page * PAGE}&limit=${Math.min(PAGE, wanted - page * PAGE)}`),
  );
  return { ...table, offset: 0, rows: (await Promise.all(pages)).flat() };
}

/** The name of each row. Only namesakes need their tags. @param {Row[]} rows */
export function namesOf(rows) {
  const tags = new Map();
  for (const { name, tag } of rows) tags.set(name, (tags.get(name) ?? new Set()).add(tag));
  return rows.map(({ name, tag, bot, ghost }) => {
    if (bot) return ghost ? t("{name} (ghost)", { name }) : t("{name} (bot)", { name });
    return tag && tags.get(name).size > 1 ? `${name} #${tag}` : name;
  });
}

/** @param {Row} row */
export const placeOf = ({ rank }) => (typeof rank === "number" ? ordinal(rank) : (rank ?? ""));

/** When this copy was made, and whether the table may yet change. @param {Table<any>} table */
export function dateLine({ provisional, rows }) {
  const date = new Date().toLocaleString(LOCALE, { dateStyle: "long", timeStyle: "short" });
  return provisional || rows.some((row) => row.held)
    ? t("Provisional, as of {date}", { date })
    : t("As of {date}", { date });
}

/** What goes under the top of a table in a chat. @param {Table<any>} table */
export function footnotes({ rows, total = rows.length, notes = [] }) {
  const [more, all] = [total - rows.length, notes.filter((note) => note !== false)];
  const unsaid = all.length - NOTES_IN_A_CHAT;
  return [
    more > 0 && t("… and {count} more", { count: more }),
    ...all.slice(0, NOTES_IN_A_CHAT),
    unsaid > 0 &&
      t("… and {count, plural, one {# more note} other {# more notes}}", { count: unsaid }),
  ].filter((note) => note !== false);
}
