/** The latest progress of each player, whichever message brought it. */
export class Tally {
  /** @type {Map<string, {seq: number, home: number, percent: number}>} */
  #counts = new Map();

  /** @param {string} player @param {number} seq @param {number} home @param {number} percent
   * @returns {boolean} whether it was news */
  note(player, seq, home, percent) {
    const isNews = seq > (this.#counts.get(player)?.seq ?? -1);
    if (isNews) this.#counts.set(player, { seq, home, percent });
    return isNews;
  }

  /** After a reconnect the server's counts win, even lower ones: it may have lost moves. */
  forget() {
    this.#counts.clear();
  }

  /** @param {Player[]} players @returns {Player[]} */
  applyTo(players) {
    return players.map((player) => {
      const count = this.#counts.get(player.id);
      if (!count || count.seq < player.move_count) return player;
      return { ...player, home: count.home, percent: count.percent, move_count: count.seq };
    });
  }
}
