import { clockTime, duration } from "../lib/format.js";
import { t } from "../lib/words.js";

// A round that an organiser ends leaves no time to speak of.
const WORTH_TELLING_MS = 2000;
const ADDED_TOLD_MS = 15_000;

/** Why the time left has jumped. */
export class ClockNews {
  #toldOfWinner = false;
  #added = { words: "", until: 0 };
  #limit;
  #end;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#limit = session.race.time_limit_s;
    this.#end = session.race.ends_at;
  }

  /** Words for a while after time has been added to a round, or else "". */
  added() {
    const { tournament, time_limit_s: limit } = this.#session.race;
    const more = Number(limit) - Number(this.#limit);
    this.#limit = limit;
    if (tournament && more > 0) {
      const words = t("The organiser has added {duration} to this round.", {
        duration: duration(more),
      });
      this.#added = { words, until: Date.now() + ADDED_TOLD_MS };
    }
    return Date.now() < this.#added.until ? this.#added.words : "";
  }

  /** Words, only once, when a first win has begun the countdown. */
  winner() {
    const { race } = this.#session;
    // A heat's countdown can be begun by a win in another heat.
    const cut = race.tournament && Number(race.ends_at) < Number(this.#end);
    const won = race.grace_s && race.players.some((player) => player.status === "won");
    const left = Number(race.ends_at) - this.#session.now();
    this.#end = race.ends_at;
    if (!(cut || won) || this.#toldOfWinner || left < WORTH_TELLING_MS) return "";
    this.#toldOfWinner = true;
    const time = clockTime(left);
    return cut
      ? t("Someone has cleared the board. You have {time} to finish.", { time })
      : t("The race has a winner. You have {time} to finish.", { time });
  }
}
