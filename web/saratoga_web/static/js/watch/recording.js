import { read } from "../net/api.js";
import { replay } from "../rules/deal.js";
import { cardsHome } from "../rules/position.js";

/**
 * @typedef {[ms: number, move: string][]} Log
 * @typedef {import("./stage.js").TimedRunner} TimedRunner
 */

/** One player's finished game, at any of its moves. */
export class Recording {
  /** The indexes in the log of the moves that were taken back. @type {Set<number>} */
  undone = new Set();
  /** The indexes of the moves that stand at the end. @type {number[]} */
  line = [];
  /** Kept only once a board is shown: a crowd of long games would not fit a phone's memory.
   * @type {Position[] | null} */
  #positions = null;
  #replay;
  #homes;

  /**
   * @param {Rules} rules @param {Race} race @param {TimedRunner} runner as they finished
   * @param {Log} log @param {ChartPoint[]} points each change in their percent
   */
  constructor(rules, race, runner, log, points) {
    this.rules = rules;
    this.runner = runner;
    this.log = log;
    this.points = points;
    const lastMoveMs = log.at(-1)?.[0] ?? 0;
    // An untimed game that was abandoned times out a month after its last move.
    const abandoned = race.time_limit_s === null && runner.status === "timed_out";
    /** When they stopped playing. */
    this.endMs = abandoned ? lastMoveMs : Math.max(lastMoveMs, runner.ended_ms ?? 0);
    const moves = log.map(([, move]) => move);
    moves.forEach((move, index) => {
      if (move === "U") this.undone.add(/** @type {number} */ (this.line.pop()));
      else this.line.push(index);
    });
    this.#replay = () => replay(rules, /** @type {number} */ (race.deal), moves);
    this.#homes = Uint8Array.from(this.#replay(), cardsHome);
  }

  /** @param {number} made */
  positionAfter(made) {
    this.#positions ??= this.#replay();
    return this.#positions[made];
  }

  /** How many moves had been made by then. @param {number} ms */
  movesBy(ms) {
    return this.log.findLastIndex(([when]) => when <= ms) + 1;
  }

  /** @param {number} ms */
  percentAt(ms) {
    return this.points.findLast(([when]) => when <= ms)?.[1] ?? 0;
  }

  /**
   * The player as a spectator saw them then.
   * @param {number} ms @param {number} made @param {boolean} raceIsOver
   * @returns {TimedRunner}
   */
  runnerAt(ms, made, raceIsOver) {
    const { runner } = this;
    if (ms >= this.endMs && made === this.log.length) {
      // Only a winner's place is known before the end.
      return raceIsOver || runner.status === "won" ? runner : { ...runner, place: null };
    }
    const unsettled = { connected: true, time_ms: null, ended_ms: null, place: null };
    const progress = { home: this.#homes[made], percent: made && this.percentAt(ms) };
    return { ...runner, ...unsettled, ...progress, status: "playing" };
  }
}

/** Everyone's game, in seat order. @param {Race} race @param {Rules} rules */
export async function fetchRecordings(race, rules) {
  /** @type {[Replay, Chart]} */
  const [logs, chart] = await Promise.all([
    read(`/api/races/${race.id}/replay`),
    read(`/api/races/${race.id}/chart`),
  ]);
  return race.players.map(
    (runner, seat) =>
      new Recording(rules, race, runner, logs.players[seat].log, chart.players[seat].percents),
  );
}
