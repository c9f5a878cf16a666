import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { GAMES } from "../rules/games.js";
import { dataTable } from "../ui/controls.js";
import { nameOf, profileLink } from "../ui/names.js";
import { tableActions } from "../ui/table-actions.js";

const ROUNDS_ON_PAPER = 20;

/** The points of a run of rematches. Empty until there is one. */
export class SeriesTable {
  #shownFor = "";
  #name;

  /** In a lobby names are not links, since following one would leave it. */
  constructor({ inLobby = false } = {}) {
    this.#name = inLobby ? nameOf : profileLink;
    this.element = h("section", inLobby ? "series stack panel" : "series stack");
  }

  /** @param {Race} race */
  async follow({ series: id, state }) {
    const moment = `${id} ${state === "over"}`;
    if (!id || moment === this.#shownFor) return;
    this.#shownFor = moment;
    /** @type {Series | null} */
    const series = await read(`/api/series/${id}`).catch(() => null);
    if (!series) this.#shownFor = "";
    else if (moment === this.#shownFor) update(this.element, describe(series, this.#name));
  }
}

/** @param {Series} series @param {(row: SeriesRow) => Child} name */
function describe({ id, game, rounds, standings }, name) {
  const title = t("Series after {count, plural, one {# round} other {# rounds}}", {
    count: rounds.length,
  });
  /** @type {import("../ui/table-rows.js").Table<SeriesRow>["columns"]} */
  const each = rounds.map((_, index) => [
    // Translators: the very short heading of a round’s column.
    t("R{round}", { round: index + 1 }),
    (row) => row.rounds[index] ?? "–",
  ]);
  return [
    h("h2", "", title),
    dataTable(
      t("Series points"),
      [
        ["#", "rank"],
        [t("Player"), "grow"],
        [t("Wins"), "number"],
        [t("Points"), "number"],
      ],
      standings.map((row) => ({
        cells: [row.rank, name(row), row.wins, h("strong", "", row.points)],
        mine: row.player === identity()?.id,
      })),
    ),
    tableActions({
      owner: GAMES[game].title,
      title,
      rows: standings,
      columns: [
        [t("Wins"), (row) => row.wins],
        ...each.slice(-ROUNDS_ON_PAPER),
        [t("Points"), (row) => row.points],
      ],
      result: (row) => t("{count, plural, one {# point} other {# points}}", { count: row.points }),
      csv: `/api/series/${id}?format=csv`,
    }),
  ];
}
