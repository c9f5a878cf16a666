import { h, update } from "../lib/dom.js";
import { ordinal, plural, resultTime } from "../lib/format.js";
import { read } from "../net/api.js";
import { dataTable, stat } from "../ui/controls.js";
import { boardTable, standingInWords } from "../ui/daily.js";
import { badge, nameOf } from "../ui/names.js";
import { absence, inOrder, mySeat, score } from "../ui/race-words.js";
import { nextSteps } from "./next-steps.js";
import { SeriesTable } from "./series.js";

const LEADERS_SHOWN = 3;
const HELD = `This win was faster than a hand can play, so it is held back from the leaderboard
  and ratings until an organiser has looked at it.`;

/** How a race came out, for one of its players or for a visitor. */
export class Results {
  #summary = h("div", "stack");
  #series = new SeriesTable();
  #steps = h("div", "stack");
  element = h("div", "results stack", this.#summary, this.#steps, this.#series.element);
  /** @type {Leaderboard | null} */
  #leaderboard = null;
  #askedForLeaderboard = false;
  #redraw = () => {};

  /** @param {Race} race */
  draw(race) {
    this.#redraw = () => this.draw(race);
    const me = mySeat(race);
    const board = this.#leaderboard;
    update(
      this.#summary,
      h("h2", "headline", headline(race, me)),
      me && figures(me),
      me?.held && h("p", "warning", HELD),
      board?.you && h("p", "centred", standingInWords(board)),
      board && leaders(board),
      (race.players.length > 1 || !me) && placings(race, me),
    );
    update(this.#steps, nextSteps(race, me, board));
    this.#series.follow(race);
    if (race.kind === "daily" && !this.#askedForLeaderboard) this.#fetchLeaderboard(race);
  }

  /** @param {Race} race */
  async #fetchLeaderboard({ game, day }) {
    this.#askedForLeaderboard = true;
    const path = `/api/leaderboard/${game}/${day}?limit=${LEADERS_SHOWN}`;
    // Without it the result still stands, and still links to the leaderboard.
    this.#leaderboard = await read(path).catch(() => null);
    this.#redraw();
  }
}

/** @param {Race} race @param {Player} [me] */
export function headline(race, me) {
  if (!me) return "Results";
  const alone = race.players.length === 1;
  if (me.status === "won" && (alone || me.place === 1)) return "You won!";
  if (me.forfeited) return "You were away too long, and forfeited";
  if (me.place && !alone) return `You came ${ordinal(me.place)}`;
  return me.status === "timed_out" ? "Time is up" : "Not this time";
}

/** @param {Player} me */
function figures(me) {
  return h(
    "div",
    "stats",
    me.time_ms === null ? stat(me.home, "cards home") : stat(resultTime(me.time_ms), "time"),
    stat(me.move_count, me.assisted ? "moves, with hints" : "moves"),
    me.rating && stat(ratingChange(me.rating), "rating"),
  );
}

/** @param {{before: number, after: number}} rating */
function ratingChange({ before, after }) {
  const gained = after >= before;
  const change = `${gained ? "+" : "−"}${Math.abs(after - before)}`;
  return [after, " ", h("small", gained ? "gain" : "loss", change)];
}

/** @param {Leaderboard} board */
function leaders(board) {
  if (board.total) return boardTable(board);
  return h("p", "muted centred", "Nobody is on this day’s leaderboard yet.");
}

/** @param {Race} race @param {Player} [me] */
function placings(race, me) {
  const rated = race.players.some((player) => player.rating);
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    ["Player", "grow"],
    ["Result", "number"],
  ];
  const rows = inOrder(race.players).map((player) => {
    const stillIn = player.status === "playing" && "playing";
    const notes = [absence(player) || stillIn, player.assisted && "hints", player.held && "held"];
    const name = [nameOf(player, race.players), notes.map((note) => note && badge(note))];
    const result = h("span", { title: plural(player.move_count, "move") }, score(player));
    const rating = rated ? [player.rating && ratingChange(player.rating)] : [];
    return { cells: [player.place ?? "–", name, result, ...rating], mine: player.id === me?.id };
  });
  return dataTable("Places", rated ? [...columns, ["Rating", "number"]] : columns, rows);
}
