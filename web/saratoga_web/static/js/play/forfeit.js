// How long someone may stay away from a match.
import { h } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { policyOf } from "../lib/race-kinds.js";

/** Whether this player would forfeit by staying away. @param {Race} race @param {Player} [player] */
export const mayForfeit = (race, player) =>
  policyOf(race).forfeitAfterS !== null && race.state === "running" && player?.status === "playing";

/** When a player who is away forfeits. Null if they are there, or the time limit comes first.
 * @param {Race} race @param {Player} [player] */
export function forfeitsAt(race, player) {
  if (!player?.away_since || !mayForfeit(race, player)) return null;
  const since = Math.max(player.away_since, race.starts_at ?? 0);
  const instant = since + Number(policyOf(race).forfeitAfterS) * 1000;
  return instant < (race.ends_at ?? Infinity) ? instant : null;
}

/** As a timer, which a screen reader does not read out at each tick. @param {number} ms */
export const timeLeft = (ms) => h("span", { role: "timer" }, clockTime(ms));
