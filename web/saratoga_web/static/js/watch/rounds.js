// Finds a series' current round, allowing for rematch lobbies that expired unused.
import { policyOf } from "../lib/race-kinds.js";
import { read } from "../net/api.js";

/** A listed race does not show its `rematch` to outsiders. @param {Race} race */
export const mayHaveLaterRound = (race) =>
  race.rematch !== null || (race.state === "over" && policyOf(race).rematch !== null);

/** The latest round that still exists. @param {string} raceId any round
 * @returns {Promise<Race>} */
export const currentRound = (raceId) => read(`/api/races/${raceId}/current`);

/** The same, for someone whose own round is gone. @param {string} seriesId */
export async function currentRoundOfSeries(seriesId) {
  /** @type {Series} */
  const { rounds } = await read(`/api/series/${seriesId}`);
  return currentRound(rounds[rounds.length - 1]);
}
