import { Follower } from "../tournament/follower.js";

/** The arena as the server pushes it. It draws nothing. */
export class ArenaFeed extends Follower {
  /** @type {ArenaMessage | null} */
  arena = null;
  /** Today's table and the last round, with the visitor's part in them.
   * @type {(Omit<ArenaTableMessage, "type"> & Omit<ArenaYouMessage, "type">) | null} */
  table = null;
  spectatorDelayMs = 0;
  /** @type {LiveMessage | null} */
  #live = null;
  /** @type {ArenaYouMessage | null} */
  #comingYou = null;

  /** @param {() => void} onChange @param {(refusal: Refusal) => void} onEnd */
  constructor(onChange, onEnd) {
    super();
    /** @param {ArenaMessage | ArenaYouMessage | ArenaTableMessage | LiveMessage} message */
    const onMessage = (message) => {
      if (message.type === "you") this.#comingYou = message;
      else if (message.type === "arena") this.arena = message;
      else if (message.type === "live") this.#live = message;
      else if (this.#comingYou) this.table = { ...this.#comingYou, ...message };
      if (message.type !== "you") onChange();
    };
    this.follow({ path: "/ws/arena", greeting: "arena" }, { onMessage, onLink: onChange, onEnd });
  }

  /** The round that is being played, if its cards have been dealt. */
  get round() {
    const { game = "", starts_at = null } = this.arena ?? {};
    if (starts_at === null || this.now() < starts_at) return null;
    return { game, starts_at, spectator_delay_s: this.spectatorDelayMs / 1000 };
  }

  get live() {
    return this.round && this.#live?.round === this.arena?.round ? this.#live : null;
  }
}
