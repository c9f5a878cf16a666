// Time zones, as browsers report them and as people know them.

import { LANGUAGE, LOCALE } from "../lib/language.js";

// Some browsers still report these places by their former names.
/** @type {Record<string, string>} */
const RENAMED = {
  "Africa/Asmera": "Africa/Asmara",
  "America/Coral_Harbour": "America/Atikokan",
  "America/Godthab": "America/Nuuk",
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Atlantic/Faeroe": "Atlantic/Faroe",
  "Europe/Kiev": "Europe/Kyiv",
  "Pacific/Enderbury": "Pacific/Kanton",
  "Pacific/Ponape": "Pacific/Pohnpei",
  "Pacific/Truk": "Pacific/Chuuk",
};

/** As the tz database has it, which is in English. @param {string} zone */
function placeName(zone) {
  // The tz database inverts the sign: Etc/GMT+5 is UTC-5.
  const [, sign, hours] = zone.match(/^Etc\/GMT([+-])(\d+)$/) ?? [];
  if (hours) return `UTC${sign === "+" ? "−" : "+"}${hours}`;
  return (RENAMED[zone] ?? zone).replaceAll("_", " ");
}

/** `Europe/Berlin`, and in other languages such as `Mitteleuropäische Zeit`. @param {string} zone */
export function zoneName(zone) {
  if (LANGUAGE === "en" || /^(UTC|Etc\/)/.test(zone)) return placeName(zone);
  try {
    const clock = new Intl.DateTimeFormat(LOCALE, { timeZone: zone, timeZoneName: "longGeneric" });
    return clock.formatToParts().find(({ type }) => type === "timeZoneName")?.value ?? zone;
  } catch {
    return placeName(zone); // The server knows a zone that this browser does not.
  }
}

/** The browser's, or UTC if it has no name for it. */
export function ownZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  return /^[A-Z]/.test(zone) && zone !== "Etc/Unknown" ? zone : "UTC";
}

/** Names by zone, each place once. @param {string} chosen is there, known to the browser or not */
export function zoneChoices(chosen) {
  const zones = ["UTC", ...Intl.supportedValuesOf("timeZone"), chosen];
  const byName = new Map(zones.map((zone) => [placeName(zone), zone]));
  // Many places share a zone's name, and differ in when their clocks change.
  const choices = [...byName].map(([place, zone]) => [
    zone,
    [...new Set([zoneName(zone), place])].join(" · "),
  ]);
  const order = new Intl.Collator(LOCALE);
  return { UTC: "UTC", ...Object.fromEntries(choices.sort(([, a], [, b]) => order.compare(a, b))) };
}
