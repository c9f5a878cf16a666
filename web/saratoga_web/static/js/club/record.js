// What a membership has to its name, as shown before it is moved or merged.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { identity } from "../net/identity.js";
import { badge, nameOf, verbatim } from "../ui/names.js";

/** @param {number} instant */
export const shortDate = (instant) =>
  new Date(instant).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {MemberRecord} record */
export function recordOf(record) {
  const { joined_at, last_played_at, tournaments, dailies } = record;
  const lines = [
    `Joined ${shortDate(joined_at)}`,
    last_played_at === null
      ? "No results yet"
      : `${plural(tournaments, "tournament")} · ${plural(dailies, "daily deal")}`,
    last_played_at !== null && `Last played ${shortDate(last_played_at)}`,
    record.organiser && "Organiser",
  ];
  return h(
    "span",
    "grow",
    h("strong", "", nameOf(record)),
    lines.map((line) => line && h("span", "detail", line)),
    record.player === identity()?.id && badge("this device"),
  );
}

/** Anyone can join under an organiser's name, so this is said before the role passes.
 * @param {Child} heir who would get it */
export const roleWarning = (heir) =>
  h(
    "p",
    "warning",
    h("strong", "", heir),
    " will become an organiser, and could then remove members or delete the club.",
  );

/** @param {MergePreview} preview */
export function mergeEffect({ name }) {
  return [
    h("p", "", "They become one member, with the results of both. This cannot be undone."),
    name !== null && h("p", "", "Name in the club: ", h("strong", "", verbatim(name))),
    h("p", "muted small", "If both played a daily deal, the first attempt counts."),
  ];
}
