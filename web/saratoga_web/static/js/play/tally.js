/** The latest count of cards home for each player, whichever message brought it. */
export class Tally {
  /** @type {Map<string, {seq: number, home: number}>} */
  #counts = new Map();

  /** @param {string} player @param {number} seq @param {number} home
   * @returns {boolean} whether it was news */
  note(player, seq, home) {
    const isNews = seq > (this.#counts.get(player)?.seq ?? -1);
    if (isNews) this.#counts.set(player, { seq, home });
    return isNews;
  }

  /** After a lost connection, the server's next word stands even if it is behind ours. */
  forget() {
    this.#counts.clear();
  }

  /** @param {Player[]} players @returns {Player[]} */
  applyTo(players) {
    return players.map((player) => {
      const count = this.#counts.get(player.id);
      if (!count || count.seq < player.move_count) return player;
      return { ...player, home: count.home, move_count: count.seq };
    });
  }
}
