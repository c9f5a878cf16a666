import { read } from "../net/api.js";
import { request } from "../net/http.js";
import { identity } from "../net/identity.js";

const OWN_ROW_REFRESH_MS = 30_000;

/**
 * Reads a leaderboard again and again. The answer that all readers share costs the server nothing
 * but has no row of one's own, so that is taken from the page, or else asked for now and then.
 */
export class FreshLeaderboard {
  /** @type {Leaderboard | null} */
  #exact = null;
  #exactAt = 0;
  #exactQuery = "";
  #path;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  /** @param {string} query @returns {Promise<Leaderboard>} */
  async #readExact(query) {
    const board = await read(`${this.#path}?${query}`);
    [this.#exact, this.#exactAt, this.#exactQuery] = [board, Date.now(), query];
    return board;
  }

  /** @param {string} query @returns {Promise<Leaderboard>} */
  async latest(query) {
    const exact = this.#exact;
    if (!exact || query !== this.#exactQuery) return this.#readExact(query);
    /** @type {Leaderboard} */
    const shared = await request("GET", `${this.#path}?${query}&shared=1`);
    const id = identity()?.id;
    if (!id) return shared;
    const row = shared.entries.find(({ player }) => player === id);
    const changed =
      shared.total !== exact.total || shared.unfinished_total !== exact.unfinished_total;
    const due = !row && changed && Date.now() - this.#exactAt > OWN_ROW_REFRESH_MS;
    if (due || shared.day > exact.day) return this.#readExact(query);
    if (shared.now < exact.now) return exact;
    const { attempt, your_unfinished } = exact;
    // No page shows the percentile.
    const you = row ? { ...row, percentile: 0 } : exact.you;
    return { ...shared, you, attempt, your_unfinished };
  }
}
