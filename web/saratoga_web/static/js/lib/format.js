import { LOCALE } from "./language.js";
import { t } from "./words.js";

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");

/** `1:05`, or `1:02:05` from an hour up. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${lead}:${twoDigits(seconds % 60)}`;
}

/** `1:05.37` @param {number} ms */
export function resultTime(ms) {
  return `${clockTime(ms)}.${twoDigits(Math.floor((ms % 1000) / 10))}`;
}

/** A place that stands alone. In a sentence, use `selectordinal`. @param {number} place */
export function ordinal(place) {
  // Translators: a place in a race, standing alone.
  return t("{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { place });
}

/** `Ann, Ben and Cy` @param {string[]} items @param {Intl.ListFormatType} [type] */
export const list = (items, type) => new Intl.ListFormat(LOCALE, { type }).format(items);

/** A list of elements. @param {Child[]} items @param {Intl.ListFormatStyle} [style]
 * @returns {Child[]} */
export const richList = (items, style) =>
  new Intl.ListFormat(LOCALE, { style })
    .formatToParts(items.map((_, index) => String(index)))
    .map(({ type, value }) => (type === "element" ? items[Number(value)] : value));

/** `45%` @param {number} hundredths */
export const percent = (hundredths) =>
  (hundredths / 100).toLocaleString(LOCALE, { style: "percent" });

/** `3 days` @param {number} count @param {"second" | "minute" | "hour" | "day"} unit */
export const amount = (count, unit) =>
  count.toLocaleString(LOCALE, { style: "unit", unit, unitDisplay: "long" });

/** @param {string} day `YYYY-MM-DD` */
export function longDay(day) {
  return new Date(day).toLocaleDateString(LOCALE, { dateStyle: "long", timeZone: "UTC" });
}

/** @param {string} day @param {number} days */
export function shiftDay(day, days) {
  return utcDay(Date.parse(day) + days * 86_400_000);
}

/** @param {number} instant */
export function utcDay(instant) {
  return new Date(instant).toISOString().slice(0, 10);
}

/** `2 minutes`, or `90 seconds`. @param {number} seconds */
export function duration(seconds) {
  return seconds % 60 ? amount(seconds, "second") : amount(seconds / 60, "minute");
}
