import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { dataTable, panel } from "../ui/controls.js";
import { badge, profileLink } from "../ui/names.js";
import { score } from "../ui/race-words.js";

/** Everyone who has raced a "beat my time" link. @param {string} raceId @param {string} playerId */
export async function ghostTable(raceId, playerId) {
  /** @type {GhostTable} */
  const table = await read(`/api/races/${raceId}/ghost/${playerId}`);
  const { entries, total } = table;
  const rows = entries.map((entry) => ({
    cells: [
      entry.rank,
      [profileLink(entry), entry.beat && badge("beat it", "gold")],
      score(entry, table),
    ],
    mine: entry.player === identity()?.id,
  }));
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    ["Player", "grow"],
    ["Best try", "number"],
  ];
  const element = total
    ? panel(`Raced by ${plural(total, "player")}`, dataTable("Challengers", columns, rows))
    : panel("Nobody has raced it yet");
  element.classList.add("narrow");
  if (total > entries.length) element.append(h("p", "muted small", `The best ${entries.length}.`));
  return element;
}
