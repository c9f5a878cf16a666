import { followNames } from "../ui/names.js";
import { Follower } from "./follower.js";
import { eventName } from "./words.js";

// The server takes a player to be away when it has not heard for 12 s that the page is in view.
const IN_VIEW_EVERY_MS = 5000;

/**
 * @typedef {object} FeedOptions
 * @property {(tournament: Tournament) => void} onChange
 * @property {(refusal: Refusal) => void} onEnd it is gone, or may not be seen
 * @property {string | null} [token] a screen's, in place of this browser's own
 * @property {boolean} [unattended] nobody plays from this page, so it answers no roll call
 */

/** A tournament as the server pushes it. It draws nothing. */
export class Feed extends Follower {
  /** @type {Tournament | null} */
  tournament = null;
  /** @type {OwnRow | null} */
  you = null;
  organising = false;
  removed = false;
  /** An organiser's roll call, by player. @type {Map<string, RollEntry> | null} */
  roll = null;
  /** @type {LiveMessage | null} */
  #live = null;
  /** @type {YouMessage | null} */
  #comingYou = null;
  #options;

  /** @param {string} id @param {FeedOptions} options */
  constructor(id, options) {
    super(options.token);
    this.#options = options;
    const inView = () =>
      !(document.hidden || options.unattended || this.tournament?.state === "over");
    setInterval(() => inView() && this.ping(), IN_VIEW_EVERY_MS);
    this.follow(
      { path: `/ws/tournaments/${id}`, greeting: "you" },
      {
        onMessage: (message) => this.#receive(message),
        pingWith: () => ({ in_view: inView() }),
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

  /** @param {YouMessage | TournamentMessage | LiveMessage | RollMessage} message */
  #receive(message) {
    if (message.type === "you") this.#comingYou = message;
    else if (message.type === "live") this.#live = message;
    else if (message.type === "roll") this.#amendRoll(message);
    else if (message.type === "tournament" && this.#comingYou) {
      // Together, so that nobody is ever shown one round's row beside another's table.
      ({ you: this.you, organising: this.organising, removed: this.removed } = this.#comingYou);
      // A round that is replayed keeps its number.
      if (message.tournament.heats[0] !== this.tournament?.heats[0]) this.#live = null;
      this.tournament = { ...message.tournament, name: eventName(message.tournament) };
      const { generated_names, club_generated_names } = this.tournament;
      followNames(generated_names || club_generated_names, this.you ? [this.you] : []);
    }
    if (message.type !== "you") this.#tell();
  }

  /** @param {RollMessage} message */
  #amendRoll({ whole, people, gone }) {
    const roll = new Map(whole ? [] : this.roll);
    for (const player of gone) roll.delete(player);
    for (const entry of people) roll.set(entry.player, entry);
    this.roll = roll;
  }

  #tell() {
    if (this.tournament) this.#options.onChange(this.tournament);
  }
}

/** Whether a round is counting down or running. @param {Tournament} tournament */
export const isPlaying = ({ state, latest_round: round }) => state === "running" && !round?.over;
