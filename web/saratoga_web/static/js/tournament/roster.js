import { personMenu } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { button, dataTable } from "../ui/controls.js";
import { generatedNameNote } from "../ui/names.js";
import { countedRounds } from "./amend.js";
import { amendmentList, correctionsOf } from "./amendments.js";
import { playerMenu } from "./player-menu.js";
import { entrant, movement } from "./standings.js";
import { isVoid } from "./status.js";
import { standingsActions } from "./table-actions.js";
import { HANDICAPS } from "./terms-words.js";
import { playerCount } from "./words.js";

// As many as the server pushes. Other pages are fetched when it tells of a change.
const PAGE = 32;
const ROUNDS_SHOWN = 5;
const ORDERS = {
  points: t("Ranked by points, rounds won and least time."),
  relaxed: t("Ranked by points. Equal points share a place."),
  knockout: t("Ranked by rounds survived, then points, rounds won and least time."),
};

/** Everyone in a tournament, a page at a time: who has joined, and then the standings. */
export class Roster {
  #offset = 0;
  /** @type {TournamentRow[]} */
  #rows = [];
  /** @type {Tournament | null} */
  #fetchedFor = null;
  #feed;
  #redraw;

  /** @param {import("./feed.js").Feed} feed @param {() => void} redraw */
  constructor(feed, redraw) {
    this.#feed = feed;
    this.#redraw = redraw;
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    const { total, standings } = tournament;
    if (this.#offset >= total) this.#offset = 0;
    if (!this.#offset) this.#rows = standings;
    else if (this.#fetchedFor !== tournament)
      this.#turnTo(this.#offset, tournament).catch(() => {});
    const scored = Boolean(standings[0]?.rounds.length);
    const title = scored ? t("Standings") : t("Players");
    const order = ORDERS[tournament.format];
    // Until the start, the visitor's own panel says it.
    const own = this.#feed.you && tournament.state !== "waiting" && generatedNameNote();
    return [
      h("div", "split", h("h2", "", title), h("p", "muted", playerCount(total))),
      own && h("p", "muted", own),
      amendmentList(tournament, this.#feed.organising),
      total ? this.#table(tournament, title) : h("p", "empty", t("Nobody has joined.")),
      total > PAGE && this.#pager(tournament),
      scored && h("p", "muted small", order),
      tournament.handicaps && h("p", "muted small", HANDICAPS),
      standingsActions(tournament),
    ];
  }

  /** @param {Tournament} tournament @param {string} title */
  #table(tournament, title) {
    const { you, organising } = this.#feed;
    const over = tournament.state === "over";
    const played = tournament.standings[0].rounds.map((_, index) => index);
    const rounds = played.slice(-ROUNDS_SHOWN);
    const onPage = this.#rows.some((row) => row.player === you?.player);
    const shown = you && !onPage ? [...this.#rows, you] : this.#rows;
    const managing = organising && (!over || countedRounds(tournament).length > 0);
    const game = tournament.latest_round?.game ?? tournament.games[0];
    /** @type {[heading: string, look: string, wanted: boolean, (row: TournamentRow) => Child][]} */
    const all = [
      ["#", "rank", played.length > 0, (row) => row.rank],
      [t("Player"), "grow", true, (row) => entrant(row, shown, over, tournament)],
      ["±", "number", played.length > 1 && !over, movement],
      ...rounds.map(
        /** @returns {[string, string, boolean, (row: TournamentRow) => Child]} */
        (index) => [
          // Translators: a very narrow column's heading, short for "Round 2".
          t("R{round}", { round: index + 1 }),
          "number round",
          true,
          (row) => cell(tournament, row, index + 1),
        ],
      ),
      [t("Points"), "number total", played.length > 0, (row) => row.points],
      [t("Manage"), "manage", managing, (row) => playerMenu(this.#feed, tournament, row, game)],
      [t("More"), "manage", !managing, (row) => personMenu(row, { game })],
    ];
    const columns = all.filter(([, , wanted]) => wanted);
    return dataTable(
      title,
      columns.map(([heading, look]) => [heading, look]),
      shown.map((row) => ({
        cells: columns.map(([, , , draw]) => draw(row)),
        mine: row.player === you?.player,
      })),
    );
  }

  /** @param {Tournament} tournament */
  #pager(tournament) {
    const first = this.#offset;
    const last = Math.min(first + PAGE, tournament.total);
    /** @param {string} label @param {number} offset @param {boolean} disabled */
    const turn = (label, offset, disabled) =>
      button(label, () => this.#turnTo(offset, tournament), "small", { disabled });
    return h(
      "div",
      "split",
      turn(t("Previous"), first - PAGE, !first),
      h("span", "muted", `${first + 1}–${last}`),
      turn(t("Next"), last, last === tournament.total),
    );
  }

  /** @param {number} offset @param {Tournament} tournament */
  async #turnTo(offset, tournament) {
    this.#fetchedFor = tournament;
    const page = await read(`/api/tournaments/${tournament.id}?offset=${offset}&limit=${PAGE}`);
    this.#offset = offset;
    this.#rows = page.standings;
    this.#redraw();
  }
}

/** A player's points for a round.
 * @param {Tournament} tournament @param {TournamentRow} row @param {number} round */
function cell(tournament, row, round) {
  // Translators: in a very narrow column: the round was annulled.
  if (isVoid(tournament, round)) return h("small", "", t("void"));
  const points = row.rounds[round - 1] ?? "–";
  const corrected = correctionsOf(tournament, row.player).some((each) => each.round === round);
  return corrected ? h("mark", { title: t("Corrected by an organiser") }, points, "*") : points;
}
