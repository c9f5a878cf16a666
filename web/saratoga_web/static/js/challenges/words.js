// How a challenge stands, in words. A player's `offset_ms` is null if their turn is still to come.

import { resultTime } from "../lib/format.js";
import { nameOf } from "../ui/names.js";
import { mySeat } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";

/** @param {Race} race */
export const opponentIn = (race) => race.players[+(race.players[0] === mySeat(race))];

/** Whether it was declined, withdrawn or left to expire before this player began.
 * @param {Player} [player] */
export const neverPlayed = (player) => player?.offset_ms === null && player.status !== "playing";

/** Whether the two play at different times, and there is no result between them.
 * @param {Race} race */
export const isUnsettled = ({ players }) =>
  players.some((player) => player.offset_ms !== 0 && !player.place);

/** @param {Race} race */
export function deadline({ open_until: until }) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Date(Number(until)).toLocaleString("en-GB", style);
}

/** Such as "cleared the board in 3:05.20". @param {Race} race @param {Player} player */
export function feat(race, { time_ms: time, home }) {
  return time === null ? tallyWords(race).feat(home) : `cleared the board in ${resultTime(time)}`;
}

/** Why one player's game was never answered. @param {Race} race @param {Player} absentee */
export function whyUnanswered(race, absentee) {
  /** @param {Player} player */
  const who = (player) => (player === mySeat(race) ? "You" : nameOf(player, race.players));
  const ender = race.players.find((player) => player.id === race.ended_by);
  if (race.interrupted) return "The server was out of reach, so this challenge was cut short.";
  if (ender) return [who(ender), " withdrew this challenge."];
  return [
    who(absentee),
    absentee.status === "resigned" ? " declined." : " did not answer in time.",
  ];
}

/** For a list of the player's games, before their own has begun. @param {Race} race */
export function challengeInBrief(race) {
  const other = opponentIn(race);
  const name = nameOf(other, race.players);
  if (other.status !== "playing" && !neverPlayed(other))
    return [name, ` ${feat(race, other)}. Your turn`];
  return [other === race.players[0] ? "from " : "to ", name];
}
