// Time zones, as browsers report them and as people know them.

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

/** @param {string} zone */
export function zoneName(zone) {
  // The tz database inverts the sign: Etc/GMT+5 is UTC-5.
  const [, sign, hours] = zone.match(/^Etc\/GMT([+-])(\d+)$/) ?? [];
  if (hours) return `UTC${sign === "+" ? "−" : "+"}${hours}`;
  return (RENAMED[zone] ?? zone).replaceAll("_", " ");
}

/** The browser's, or UTC if it has no name for it. */
export function ownZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  return /^[A-Z]/.test(zone) && zone !== "Etc/Unknown" ? zone : "UTC";
}

/** Names by zone, each place once. @param {string} chosen is there, known to the browser or not */
export function zoneChoices(chosen) {
  const zones = ["UTC", ...Intl.supportedValuesOf("timeZone"), chosen];
  const byName = new Map(zones.map((zone) => [zoneName(zone), zone]));
  const names = new Set(["UTC", ...[...byName.keys()].sort()]);
  return Object.fromEntries([...names].map((name) => [byName.get(name), name]));
}
