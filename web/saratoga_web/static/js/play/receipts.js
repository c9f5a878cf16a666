import { tab } from "../lib/storage.js";

/** @typedef {import("./seat.js").Unsent} Unsent */

/** The latest unbroken run of moves that the server has acknowledged to this tab. A store that
 * fails over may lose some of them after all. */
export class Receipts {
  /** @type {Unsent[]} */
  #moves;
  #lifetime = new AbortController();

  /** @param {string} game names the race and the player, so that a reload finds them again */
  constructor(game) {
    const kept = tab.get("receipts");
    this.#moves = kept?.game === game ? kept.moves : [];
    const keep = () => tab.set("receipts", { game, moves: this.#moves });
    addEventListener("pagehide", keep, { signal: this.#lifetime.signal });
  }

  /** @param {number} seq how many moves the server has @param {Unsent[]} sent */
  add(seq, sent) {
    this.#moves.push(...sent.filter((move) => move.seq <= seq));
    if (this.#moves.at(-1)?.seq !== seq) this.forget();
  }

  /** Hands back those that a server with only `seq` moves has lost. @param {number} seq */
  takeBack(seq) {
    const lost = (this.#moves.at(-1)?.seq ?? 0) - seq;
    return lost > 0 ? this.#moves.splice(-lost) : [];
  }

  /** @param {number} seq */
  after(seq) {
    return this.#moves.filter((move) => move.seq > seq);
  }

  forget() {
    this.#moves = [];
  }

  close() {
    this.#lifetime.abort();
  }
}
