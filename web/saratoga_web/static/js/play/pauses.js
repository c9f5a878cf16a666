import { isWon } from "../rules/moves.js";
import { ByRace } from "./by-race.js";

/**
 * @typedef {object} Wish
 * @property {"pause" | "resume"} type
 * @property {number} since by the server's clock
 * @property {number} seq how many moves had been made
 * @property {number} [hiddenAt] by the device's, if it was the page's own doing
 */

// A page that is reloaded is hidden first, which must not cost its player a record.
const UNLOAD_MS = 300;
const RELOAD_MS = 20_000;

/** On the device, as a phone may freeze or discard the page before they are sent.
 * @type {ByRace<Wish[]>} */
const kept = new ByRace("pauses", 20);

/** Stops and starts a solo game at once, and tells the server when it can, one wish at a time. */
export class Pauses {
  /** @type {Wish[]} */
  #wishes;
  #unloading = false;
  #session;
  #onChange;

  /** @param {import("./session.js").Session} session @param {() => void} onChange
   * @param {AbortSignal} signal */
  constructor(session, onChange, signal) {
    this.#session = session;
    this.#onChange = onChange;
    this.#wishes = kept.get(session.race.id) ?? [];
    if (Date.now() < Number(this.#wishes.at(-1)?.hiddenAt) + RELOAD_MS) {
      this.#keep(this.#wishes.slice(0, -1));
    }
    const onHidden = () => {
      if (!document.hidden || !this.possible || this.paused) return;
      this.#unloading = true;
      this.#wish("pause", Date.now());
      setTimeout(() => {
        this.#unloading = false;
        this.send();
      }, UNLOAD_MS);
    };
    document.addEventListener("visibilitychange", onHidden, { signal });
  }

  get possible() {
    const { race, playing, outOfTime, seat } = this.#session;
    return race.pausable && playing && !outOfTime && !isWon(seat.position);
  }

  get paused() {
    const last = this.#wishes.at(-1);
    return last ? last.type === "pause" : Boolean(this.#session.race.paused_at);
  }

  /** Whether the server has yet to hear of one. Moves wait, as no pause can begin before a stored one. */
  get pending() {
    return this.#wishes.length > 0;
  }

  /** The instant that the game has reached, to compare with its `starts_at` and `ends_at`. */
  now() {
    let stopped = this.#session.race.paused_at;
    let skipped = 0;
    for (const { type, since } of this.#wishes) {
      if (type === "resume") skipped += since - (stopped ?? since);
      stopped = type === "pause" ? since : null;
    }
    return (stopped ?? this.#session.now()) - skipped;
  }

  toggle() {
    if (this.paused) this.#wish("resume");
    else if (this.possible) this.#wish("pause");
  }

  /** Drops the wishes that the race now shows, or that play on another device has overtaken. */
  follow() {
    const { race, me, playing } = this.#session;
    const wishes = this.#wishes.filter(({ seq }) => playing && seq >= Number(me?.move_count));
    if (wishes[0]?.type === (race.paused_at ? "pause" : "resume")) wishes.shift();
    this.#keep(wishes);
  }

  /** Sending twice is harmless. */
  send() {
    const [wish] = this.#wishes;
    if (wish && !this.#unloading) this.#session.send({ type: wish.type, since: wish.since });
  }

  /** @param {Wish["type"]} type @param {number} [hiddenAt] */
  #wish(type, hiddenAt) {
    const session = this.#session;
    const wish = { type, since: Math.round(session.now()), seq: session.seat.seq, hiddenAt };
    this.#keep([...this.#wishes, wish]);
    this.send();
    this.#onChange();
  }

  /** @param {Wish[]} wishes */
  #keep(wishes) {
    this.#wishes = wishes;
    kept.set(this.#session.race.id, wishes.length ? wishes : null);
  }
}
