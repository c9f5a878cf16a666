import { device } from "../lib/storage.js";

/** A value on the device for each of the latest few races. @template T */
export class ByRace {
  #key;
  #most;

  /** @param {string} key @param {number} most */
  constructor(key, most) {
    this.#key = key;
    this.#most = most;
  }

  /** Oldest first. @returns {[race: string, value: T][]} */
  all() {
    return device.get(this.#key) ?? [];
  }

  /** @param {string} race */
  get(race) {
    return this.all().find(([id]) => id === race)?.[1];
  }

  /** @param {string} race @param {T | null} value null removes it */
  set(race, value) {
    const kept = this.all().filter(([id]) => id !== race);
    if (value) kept.push([race, value]);
    device.set(this.#key, kept.length ? kept.slice(-this.#most) : null);
  }
}
