import { read } from "../net/api.js";
import { Session } from "../play/session.js";

/** A seat in a challenge. An opponent who has played already is shown as they were at each moment. */
export class ChallengeSession extends Session {
  /** Null if the opponent was still playing when this player began, and undefined until then.
   * @type {Recording["progress"] | null | undefined} */
  #recording;

  /** @override */
  get players() {
    const players = super.players;
    const { starts_at: start, state } = this.race;
    const first = players.find((player) => Number(player.offset_ms) < 0);
    const answering = players.some((player) => player !== first && player.status === "playing");
    if (!first || !answering || state === "waiting") return players;
    if (this.#recording === undefined) this.#load(first);
    const elapsed = this.now() - Number(start);
    if (!this.#recording || elapsed >= Number(first.ended_ms)) return players;
    const [, home, percent] = this.#recording.filter(([ms]) => ms <= elapsed).pop() ?? [0, 0, 0];
    /** @type {Player} */
    const then = { ...first, status: "playing", connected: true, time_ms: null, home, percent };
    return players.map((player) => (player === first ? then : player));
  }

  /** @param {Player} first */
  async #load(first) {
    this.#recording = first.status === "playing" ? null : [];
    if (!this.#recording) return;
    // Without it, their final score is shown.
    const answer = await read(`/api/challenges/${this.race.id}/recording`).catch(() => null);
    this.#recording = answer?.progress ?? null;
  }
}
