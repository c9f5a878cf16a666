// How a challenge stands, in words. A player's `offset_ms` is null if their turn is still to come.

import { resultTime } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { rich, t } from "../lib/words.js";
import { rulesOf } from "../rules/games.js";
import { nameOf } from "../ui/names.js";
import { mySeat } from "../ui/race-words.js";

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
  return new Date(Number(until)).toLocaleString(LOCALE, style);
}

/** How a player's game went, as a sentence with no full stop.
 * @param {Race} race @param {Player} player */
export function feat(race, player) {
  const [mine, name, count] = [player === mySeat(race), nameOf(player, race.players), player.home];
  if (player.time_ms !== null) {
    const time = resultTime(player.time_ms);
    return mine
      ? t("You cleared the board in {time}", { time })
      : rich("{name} cleared the board in {time}", { name, time });
  }
  if (rulesOf(race.game).homeWord === "home")
    return mine
      ? t("You got {count, plural, one {# card} other {# cards}} home", { count })
      : rich("{name} got {count, plural, one {# card} other {# cards}} home", { name, count });
  return mine
    ? t("You cleared {count, plural, one {# card} other {# cards}}", { count })
    : rich("{name} cleared {count, plural, one {# card} other {# cards}}", { name, count });
}

/** Why one player's game was never answered. @param {Race} race @param {Player} absentee */
export function whyUnanswered(race, absentee) {
  if (race.interrupted) return t("The server was out of reach, so this challenge was cut short.");
  const ender = race.players.find((player) => player.id === race.ended_by);
  const who = ender ?? absentee;
  const [mine, name] = [who === mySeat(race), nameOf(who, race.players)];
  if (ender)
    return mine
      ? t("You withdrew this challenge.")
      : rich("{name} withdrew this challenge.", { name });
  if (who.status === "resigned")
    return mine ? t("You declined.") : rich("{name} declined.", { name });
  return mine ? t("You did not answer in time.") : rich("{name} did not answer in time.", { name });
}

/** For a list of the player's games, before their own has begun. @param {Race} race */
export function challengeInBrief(race) {
  const other = opponentIn(race);
  const name = nameOf(other, race.players);
  // Translators: result is a whole sentence, such as "Ann got 12 cards home".
  if (other.status !== "playing" && !neverPlayed(other))
    return rich("{result}. Your turn", { result: feat(race, other) });
  // Translators: who sent a challenge, or to whom you sent one. It stands alone in a list of games.
  return other === race.players[0] ? rich("from {name}", { name }) : rich("to {name}", { name });
}
