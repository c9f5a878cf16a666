import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { RaceSocket } from "../net/socket.js";
import { rulesOf } from "../rules/games.js";
import { BoardGrid } from "../watch/board-grid.js";
import { timeUntil } from "./words.js";

const SHOWN = 4;
// Long enough to follow a board, and to see a finished one, before the next cut.
const SHOT_MS = 6000;

/**
 * @typedef {object} RoundFeed
 * @property {{game: string, starts_at: number, spectator_delay_s: number, scores_only?: boolean}
 *   | null} round
 * @property {LiveMessage | null} live
 * @property {string | undefined} token
 * @property {() => number} now
 */

/** The boards of those furthest on in any heat. It cuts between them by itself. */
export class LeaderBoards {
  element = h("div", "leader-boards felt");
  /** @type {Map<string, RaceSocket>} */
  #heats = new Map();
  /** @type {Map<string, Board>} */
  #boards = new Map();
  /** @type {Contender[]} */
  #shown = [];
  /** @type {BoardGrid | null} */
  #grid = null;
  /** The round on show, by its start time, since a replayed round keeps its number. */
  #round = 0;
  #cutAt = 0;
  #feed;

  /** @param {RoundFeed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** How long until the delay lets the first boards through. */
  get dueInMs() {
    const { round } = this.#feed;
    if (!round || round.scores_only) return Infinity;
    return round.starts_at + round.spectator_delay_s * 1000 - this.#feed.now();
  }

  /** The delay in words, if boards are on show or to come. */
  get lateness() {
    const [delay, due] = [this.#feed.round?.spectator_delay_s, this.dueInMs];
    if (!delay || due === Infinity) return null;
    return due > 0
      ? // Translators: the players' cards are shown to spectators after a delay.
        t("boards in {time}", { time: timeUntil(due, 0) })
      : t("boards {seconds} s behind", { seconds: delay });
  }

  /** Follows the round, if there is one to show. Returns whether there is. */
  follow() {
    const { live, round } = this.#feed;
    if (!live || round?.starts_at !== this.#round) this.stop();
    if (!live || !round || this.dueInMs > 0) return false;
    if (!this.#round) this.#begin(round.starts_at, round.game);
    const news = [...live.leaders, ...live.finishers];
    const latest = (/** @type {Contender} */ old) => news.find((c) => c.player === old.player);
    const staying = this.#shown.filter(({ player }) => !live.gone.includes(player));
    if (staying.length < this.#shown.length) this.#cutAt = 0;
    this.#shown = staying.map((old) => latest(old) ?? old);
    if (Date.now() >= this.#cutAt) this.#choose(live);
    this.#draw();
    return this.#shown.length > 0;
  }

  /** Boards are delayed and scores are not, so a winner stays on until the board shows the win.
   * @param {LiveMessage} live */
  #choose({ leaders, finishers }) {
    const seenMs = -this.dueInMs - SHOT_MS;
    const winning = [...this.#shown, ...[...finishers].reverse()].filter(
      ({ time_ms }) => time_ms !== null && time_ms > seenMs,
    );
    const chosen = new Map([...winning, ...leaders].map((each) => [each.player, each]));
    if (chosen.size) this.#cut([...chosen.values()].slice(0, SHOWN));
  }

  stop() {
    if (!this.#round) return;
    this.#cut([]);
    this.#draw();
    this.#boards.clear();
    this.#grid = null;
    this.#round = this.#cutAt = 0;
  }

  /** @param {number} round @param {string} game */
  #begin(round, game) {
    this.#round = round;
    this.#grid = new BoardGrid(rulesOf(game));
    this.element.replaceChildren(this.#grid.element, this.#grid.legend);
  }

  /** Switches to these players. One who was already shown keeps the same place.
   * @param {Contender[]} chosen */
  #cut(chosen) {
    const isIn = (/** @type {Contender[]} */ list, /** @type {Contender} */ { player }) =>
      list.some((other) => other.player === player);
    const newcomers = chosen.filter((each) => !isIn(this.#shown, each));
    const kept = this.#shown.flatMap((old) =>
      isIn(chosen, old) ? old : (newcomers.shift() ?? []),
    );
    this.#shown = [...kept, ...newcomers];
    this.#cutAt = Date.now() + SHOT_MS;
    for (const [race, socket] of this.#heats) {
      if (chosen.some((each) => each.race === race)) continue;
      socket.close();
      this.#heats.delete(race);
    }
    for (const { race } of chosen) if (!this.#heats.has(race)) this.#watch(race);
  }

  /** @param {string} race */
  #watch(race) {
    /** @param {ServerMessage} message */
    const onMessage = (message) => {
      if (message.type !== "board") return;
      this.#boards.set(message.player, message.board);
      if (this.#shown.some(({ player }) => player === message.player)) this.#draw();
    };
    const listener = { onMessage, onLink: () => {}, onEnd: () => this.#heats.delete(race) };
    this.#heats.set(
      race,
      new RaceSocket(race, { type: "watch", token: this.#feed.token }, listener),
    );
  }

  #draw() {
    const unplaced = { connected: true, forfeited: false, place: null };
    const runners = this.#shown.map((each) => ({ ...each, ...unplaced, id: each.player }));
    const everyone = runners.map(({ id }) => id);
    this.#grid?.draw(runners, (id) => this.#boards.get(id), everyone);
  }
}
