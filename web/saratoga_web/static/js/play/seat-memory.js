// What a tab remembers of its place in a lobby, from one page to the next.
import { tab } from "../lib/storage.js";

/** Each holds a race's id: the player means to start it, or is in line for a seat in it. */
const MEMORIES = ["ready", "queued"];

/** @param {string} race */
export function forgetSeat(race) {
  for (const key of MEMORIES) if (tab.get(key) === race) tab.set(key, null);
}
