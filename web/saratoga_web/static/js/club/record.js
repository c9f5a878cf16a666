// What a membership has to its name, as shown before it is moved or merged.

import { h } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { shortDate } from "../tournament/words.js";
import { badge, nameOf, verbatim } from "../ui/names.js";

/** @param {MemberRecord} record */
export function recordOf(record) {
  const { joined_at, last_played_at, tournaments, dailies } = record;
  const lines = [
    t("Joined {date}", { date: shortDate(joined_at) }),
    last_played_at === null
      ? t("No results yet")
      : t(
          `{tournaments, plural, one {# tournament} other {# tournaments}} ·
          {dailies, plural, one {# daily deal} other {# daily deals}}`,
          { tournaments, dailies },
        ),
    last_played_at !== null && t("Last played {date}", { date: shortDate(last_played_at) }),
    record.organiser && t("Organiser"),
  ];
  return h(
    "span",
    "grow",
    h("strong", "", nameOf(record)),
    lines.map((line) => line && h("span", "detail", line)),
    record.player === identity()?.id && badge(t("this device")),
  );
}

/** Anyone can join under an organiser's name, so this is said before the role passes.
 * @param {Child} heir who would get it */
export const roleWarning = (heir) =>
  h(
    "p",
    "warning",
    rich("{name} will become an organiser, and could then remove members or delete the club.", {
      name: h("strong", "", heir),
    }),
  );

/** @param {MergePreview} preview */
export function mergeEffect({ name }) {
  return [
    h("p", "", t("They become one member, with the results of both. This cannot be undone.")),
    name !== null &&
      h("p", "", rich("Name in the club: {name}", { name: h("strong", "", verbatim(name)) })),
    h("p", "muted small", t("If both played a daily deal, the first attempt counts.")),
  ];
}
