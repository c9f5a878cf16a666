import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { RaceSocket } from "../net/socket.js";
import { Tally } from "../play/tally.js";
import { boardHome } from "../rules/position.js";

/**
 * @typedef {object} LiveRaceOptions
 * @property {number} delayMs the server's delay, for a ranked race that has none of its own
 * @property {() => void} onChange
 * @property {(refusal: Refusal) => void} onEnd the race is gone, or may not be watched
 * @property {string} [token] for a members-only race, in place of this browser's own
 */

/** One race as a spectator hears of it. It draws nothing, so a page may follow several. */
export class LiveRace {
  /** @type {Map<string, Board>} */
  boards = new Map();
  /** @type {Map<string, ChartPoint[]>} */
  points = new Map();
  audience = 0;
  offline = false;
  #tally = new Tally();
  #options;
  #socket;

  /** @param {Race} race @param {LiveRaceOptions} options */
  constructor(race, options) {
    this.race = race;
    this.#options = options;
    this.#socket = new RaceSocket(
      race.id,
      { type: "watch", token: options.token ?? identity()?.token },
      {
        onMessage: (message) => this.#receive(message),
        onLink: (online) => this.#link(online),
        onEnd: options.onEnd,
      },
    );
  }

  close() {
    this.#socket.close();
  }

  /** The server's clock. */
  now() {
    return this.#socket.now();
  }

  /** The players in seat order, with their latest counts. */
  get runners() {
    return this.#tally.applyTo(this.race.players);
  }

  /** The time on the race's clock. */
  get elapsedMs() {
    const { starts_at: start, ended_at: end, paused_at: pause } = this.race;
    return start === null ? 0 : Math.max(0, (end ?? pause ?? this.#socket.now()) - start);
  }

  /** Where the race stands, in a few words. */
  get status() {
    const { state, starts_at: start, players, seats, draw } = this.race;
    if (this.offline) return t("Reconnecting…");
    if (state === "waiting")
      return t("Waiting to start, {count} of {seats} seated", { count: players.length, seats });
    if (state === "over") return draw ? t("Finished in a draw") : t("Finished");
    if (this.race.paused_at) return t("Paused");
    if (state === "running" && this.race.scores_only) return t("Live scores");
    if (this.#boardsRunLate)
      return t("Live scores, boards {seconds} s behind", { seconds: this.#delayMs / 1000 });
    if (state === "running") return t("Live");
    const seconds = Math.max(1, Math.ceil(((start ?? 0) - this.#socket.now()) / 1000));
    return t("Starting in {seconds}", { seconds });
  }

  get #delayMs() {
    return this.race.spectator_delay_ms ?? this.#options.delayMs;
  }

  get #boardsRunLate() {
    const { race } = this;
    return policyOf(race).delayedBoards && race.state === "running" && this.#delayMs > 0;
  }

  /** @param {boolean} online */
  #link(online) {
    this.offline = !online;
    this.#options.onChange();
    if (!online) return;
    this.#tally.forget();
    this.#fetchChart();
  }

  /** Fills in what happened before this page was listening. */
  async #fetchChart() {
    /** @type {Chart | null} */
    const stored = await read(`/api/races/${this.race.id}/chart`).catch(() => null);
    for (const { id, percents: points } of stored?.players ?? []) {
      const latest = points.at(-1)?.[0] ?? -1;
      const since = this.race.state === "over" ? [] : (this.points.get(id) ?? []);
      this.points.set(id, [...points, ...since.filter(([ms]) => ms > latest)]);
    }
    this.#options.onChange();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "race") {
      const justEnded = message.race.state === "over" && this.race.state !== "over";
      this.race = message.race;
      if (justEnded) this.#fetchChart();
    } else if (message.type === "audience") this.audience = message.count;
    else if (message.type === "progress") this.#count(message, message.home);
    else if (message.type === "board") {
      this.boards.set(message.player, message.board);
      this.#count(message, boardHome(message.board)); // A late board is no news to the tally.
    }
    this.#options.onChange();
  }

  /** @param {BoardMessage | ProgressMessage} message @param {number} home */
  #count({ player, seq, percent }, home) {
    if (!this.#tally.note(player, seq, home, percent) || this.race.state !== "running") return;
    const points = this.points.get(player) ?? [];
    if (points.at(-1)?.[1] !== percent) {
      this.points.set(player, [...points, [this.elapsedMs, percent]]);
    }
  }
}

/**
 * What a stage shows of races that started together, on one game. Add a `caption` to it.
 * @param {LiveRace[]} races
 */
export function liveScene(races) {
  const elapsedMs = Math.max(0, ...races.map((live) => live.elapsedMs));
  return {
    runners: races.flatMap((live) => live.runners),
    scoresOnly: races.some(({ race }) => race.scores_only),
    boardless: races.flatMap(({ race }) =>
      policyOf(race).botBoards || race.deal !== null
        ? []
        : race.players.filter(({ bot }) => bot).map(({ id }) => id),
    ),
    /** @param {string} id */
    boardOf: (id) => races.find(({ boards }) => boards.has(id))?.boards.get(id),
    /** @param {string} id */
    pointsOf: (id) => races.find(({ points }) => points.has(id))?.points.get(id) ?? [],
    elapsedMs,
    spanMs: elapsedMs,
  };
}
