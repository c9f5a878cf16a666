import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { identity } from "../net/identity.js";
import { dataTable } from "../ui/controls.js";
import { nameCell } from "./player-rows.js";

/** The attempts that follow the winners, by cards home. @param {Leaderboard} board */
export function withoutWin({ unfinished, unfinished_total: total, your_unfinished: own }) {
  const below = own && !unfinished.some(({ player }) => player === own.player) ? [own] : [];
  const rows = [...unfinished, ...below].map((entry) => ({
    cells: [nameCell(entry), `${entry.home}/52`],
    mine: entry.player === identity()?.id,
  }));
  /** @type {[string, string][]} */
  const columns = [
    ["Player", "grow"],
    ["Cards home", "number"],
  ];
  return (
    rows.length > 0 && [
      h("h3", "", `${plural(Math.max(total, rows.length), "attempt")} without a win`),
      dataTable("Attempts without a win", columns, rows),
      rows.length > 1 && h("p", "muted small", "Of equal attempts, the earlier comes first."),
    ]
  );
}
