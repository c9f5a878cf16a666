// What a tab remembers of its place in a lobby, from one page to the next.
import { tab } from "../lib/storage.js";

/** `ready`: means to start. `seated`: has sat down. `queued`: is in line for a seat.
 * Each holds a race's id. */
const MEMORIES = ["ready", "seated", "queued"];

/** @param {string} race */
export function forgetSeat(race) {
  for (const key of MEMORIES) if (tab.get(key) === race) tab.set(key, null);
}
