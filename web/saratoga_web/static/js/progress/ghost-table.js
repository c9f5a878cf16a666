import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { dataTable, panel } from "../ui/controls.js";
import { badge, profileLink } from "../ui/names.js";
import { score } from "../ui/race-words.js";

/** @param {number} count */
export const racedBy = (count) =>
  t("Raced by {count, plural, one {# player} other {# players}}", { count });

/** Everyone who has raced a "beat my time" link. @param {string} raceId @param {string} playerId */
export async function ghostTable(raceId, playerId) {
  /** @type {GhostTable} */
  const table = await read(`/api/races/${raceId}/ghost/${playerId}`);
  const { entries, total } = table;
  const rows = entries.map((entry) => ({
    cells: [
      entry.rank,
      // Translators: a badge: this player was faster than the recorded game.
      [profileLink(entry), entry.beat && badge(t("beat it"), "gold")],
      score(entry, table),
    ],
    mine: entry.player === identity()?.id,
  }));
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    [t("Player"), "grow"],
    [t("Best try"), "number"],
  ];
  const element = total
    ? panel(racedBy(total), dataTable(t("Challengers"), columns, rows))
    : panel(t("Nobody has raced it yet"));
  element.classList.add("narrow");
  // Translators: under a table that lists only the best so many players.
  if (total > entries.length)
    element.append(h("p", "muted small", t("The best {count}.", { count: entries.length })));
  return element;
}
