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

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export function ordinal(place) {
  return `${place.toLocaleString("en")}${ENDINGS[ORDINALS.select(place)]}`;
}

/** `card` or `cards`. @param {number} count @param {string} one */
export const noun = (count, one, many = `${one}s`) => (count === 1 ? one : many);

/** `1 card`, `1,024 cards`. @param {number} count @param {string} one @param {string} [many] */
export function plural(count, one, many) {
  return `${count.toLocaleString("en")} ${noun(count, one, many)}`;
}

/** @param {string} day `YYYY-MM-DD` */
export function longDay(day) {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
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
  return seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute");
}
