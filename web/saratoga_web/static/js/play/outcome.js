// How a race came out for one player, in words.

import { isOnDevice, policyOf } from "../lib/race-kinds.js";
import { rich, t } from "../lib/words.js";
import { nameOf } from "../ui/names.js";
import { mySeat } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";

/** @param {{players: Player[]}} race @param {Player} [me] */
export const rivalsOf = ({ players }, me) => players.filter((player) => player.id !== me?.id);

/** @param {Race} race @param {Player} [me] */
export function headline(race, me) {
  if (!me) return t("Results");
  const rivals = rivalsOf(race, me);
  const won = me.status === "won";
  if (me.held) return won ? t("You cleared the board") : t("Your game is over");
  if (!rivals.length) {
    if (won) return t("You won!");
    return me.status === "timed_out" ? t("Time is up") : t("Not this time");
  }
  if (me.forfeited) return t("You were away too long, and forfeited");
  if (won && race.relaxed) return t("You cleared the board!");
  if (!me.place && won) return t("You cleared the board");
  if (!me.place && me.status === "resigned") return t("You resigned");
  if (!me.place) return race.ended_by ? t("The race was ended") : t("Time is up");
  if (rivals.some((rival) => rival.place === me.place)) {
    return me.place === 1
      ? t("It’s a draw")
      : t("You tied for {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", {
          place: me.place,
        });
  }
  const winsIt = me.place === 1 && (won || policyOf(race).endsWhenDecided || race.rung);
  return winsIt
    ? t("You won!")
    : t("You came {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", {
        place: me.place,
      });
}

/** What the headline leaves unexplained. @param {Race} race @param {Player} me */
export function explanation(race, me) {
  const policy = policyOf(race);
  const rivals = rivalsOf(race, me);
  const words = tallyWords(race);
  if (me.held) return "";
  if (isOnDevice(race)) return t("An offline game sets no record, and has no replay or review.");
  if (me.paused && !race.rehearsal) {
    return me.status === "won"
      ? t("You paused, so this win sets no best time, and nobody can race its ghost.")
      : t("You paused, so nobody can race this game’s ghost.");
  }
  if (race.rung && rivals[0].ghost) return t("You raced the recording of a real player’s win.");
  if (race.rung && me.place === 2 && Number(rivals[0].ended_ms) > Number(me.ended_ms)) {
    return words.botWentOn;
  }
  if (me.status === "won") {
    if (!me.assisted || !policy.bestTimes || race.rehearsal || race.relaxed) return "";
    return policy.leaderboard
      ? t("You took a hint, so this win sets no best time, and ranks below every win without one.")
      : t("You took a hint, so this win sets no best time.");
  }
  if (policy.endsWhenDecided && me.place === 1 && rivals[0]?.forfeited && !me.forfeited) {
    return t("Your opponent was away too long, and forfeited.");
  }
  const nobodyCleared = rivals.every((rival) => rival.status !== "won");
  if (race.state !== "over" || !rivals.length || !nobodyCleared || me.forfeited) return "";
  if (policy.endsWhenDecided && me.place === 1 && rivals[0].place !== 1) {
    return rivals[0].status === "resigned" ? words.rivalResigned : words.rivalEnded;
  }
  return words.nobodyWon;
}

/** @param {Race} race */
export const interruption = (race) => (race.interrupted ? policyOf(race).ifInterrupted : "");

/** What everyone who sees the result should know of how it came about.
 * @param {Race} race @returns {Child[]} */
export function remarks(race) {
  const ender = race.players.find((player) => player.id === race.ended_by);
  return [ender && endedBy(race, ender), interruption(race) || scoring(race)].filter(Boolean);
}

/** How clears are placed, if it is not simply by time. @param {Race} race */
export function scoring({ relaxed, hints, players }) {
  if (relaxed && hints)
    return t("Every clear scores the same, quick or slow, with hints or without.");
  if (relaxed) return t("Every clear scores the same, quick or slow.");
  return players.some((player) => player.handicap)
    ? t("This round has handicaps: only each player’s own percentage of their time counts.")
    : "";
}

/** @param {Race} race @param {Player} ender */
function endedBy(race, ender) {
  if (ender === mySeat(race)) return t("You ended the race early.");
  const name = nameOf(ender, race.players);
  return ender.id === race.host
    ? rich("The host, {name}, ended the race early.", { name })
    : rich("{name} ended the race, as everyone still playing had left.", { name });
}

/** 1 to 3 for a place on the podium that was earned, by a win or by beating someone; else null.
 * @param {Race} race @param {Player} player */
export function medalOf({ players }, { place, status, held, forfeited }) {
  if (!place || place > 3 || held || forfeited) return null;
  return status === "won" || players.some((other) => (other.place ?? 0) > place) ? place : null;
}
