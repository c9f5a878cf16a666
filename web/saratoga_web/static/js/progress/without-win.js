import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { dataTable } from "../ui/controls.js";
import { tallyWords } from "../ui/tally-words.js";
import { nameCell } from "./player-rows.js";

/** The attempts that follow the winners, furthest first. @param {Leaderboard} board */
export function withoutWin(board) {
  const { unfinished, unfinished_total: total, your_unfinished: own } = board;
  const below = own && !unfinished.some(({ player }) => player === own.player) ? [own] : [];
  const rows = [...unfinished, ...below].map((entry) => ({
    cells: [nameCell(entry), `${entry.home}/${board.goal}`],
    mine: entry.player === identity()?.id,
  }));
  /** @type {[string, string][]} */
  const columns = [
    [t("Player"), "grow"],
    [tallyWords(board).heading, "number"],
  ];
  return (
    rows.length > 0 && [
      h(
        "h3",
        "",
        t("{count, plural, one {# attempt} other {# attempts}} without a win", {
          count: Math.max(total, rows.length),
        }),
      ),
      dataTable(t("Attempts without a win"), columns, rows),
      rows.length > 1 && h("p", "muted small", t("Of equal attempts, the earlier comes first.")),
    ]
  );
}
