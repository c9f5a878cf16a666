import { followNames } from "../ui/names.js";
import { Follower } from "./follower.js";

/**
 * @typedef {object} FeedOptions
 * @property {(tournament: Tournament) => void} onChange
 * @property {(refusal: Refusal) => void} onEnd it is gone, or may not be seen
 * @property {string | null} [token] a screen's, in place of this browser's own
 */

/** A tournament as the server pushes it. It draws nothing. */
export class Feed extends Follower {
  /** @type {Tournament | null} */
  tournament = null;
  /** @type {OwnRow | null} */
  you = null;
  organising = false;
  removed = false;
  /** @type {LiveMessage | null} */
  #live = null;
  /** @type {YouMessage | null} */
  #comingYou = null;
  #options;

  /** @param {string} id @param {FeedOptions} options */
  constructor(id, options) {
    super(options.token);
    this.#options = options;
    this.follow(
      { path: `/ws/tournaments/${id}`, greeting: "you" },
      {
        onMessage: (message) => this.#receive(message),
        onLink: () => this.#tell(),
        onEnd: (refusal) => {
          this.tournament = null;
          options.onEnd(refusal);
        },
      },
    );
  }

  get round() {
    return this.tournament?.latest_round ?? null;
  }

  /** The round that is being played, across all its heats. */
  get live() {
    return this.tournament && isPlaying(this.tournament) ? this.#live : null;
  }

  /** @param {YouMessage | TournamentMessage | LiveMessage} message */
  #receive(message) {
    if (message.type === "you") this.#comingYou = message;
    else if (message.type === "live") this.#live = message;
    else if (message.type === "tournament" && this.#comingYou) {
      // Together, so that nobody is ever shown one round's row beside another's table.
      ({ you: this.you, organising: this.organising, removed: this.removed } = this.#comingYou);
      // A round that is replayed keeps its number.
      if (message.tournament.heats[0] !== this.tournament?.heats[0]) this.#live = null;
      this.tournament = message.tournament;
      const { generated_names, club_generated_names } = this.tournament;
      followNames(generated_names || club_generated_names, this.you ? [this.you] : []);
    }
    if (message.type !== "you") this.#tell();
  }

  #tell() {
    if (this.tournament) this.#options.onChange(this.tournament);
  }
}

/** Whether a round is counting down or running. @param {Tournament} tournament */
export const isPlaying = ({ state, latest_round: round }) => state === "running" && !round?.over;
