// Reporting a race, from the places where its players meet each other.
import { identity } from "../net/identity.js";
import { openReport, reportButton } from "../report/button.js";

/** Whether there is anybody to report. A deleted account has no tag. @param {Race} race */
export function hasOthers({ players }) {
  return players.some(({ id, bot, tag }) => tag && !bot && id !== identity()?.id);
}

/** @param {Race} race */
export const reportRace = ({ id, players }) => openReport({ race: id }, "this race", players);

/** @param {Race} race */
export function reportRaceButton(race) {
  return hasOthers(race) && reportButton({ race: race.id }, "this race", race.players);
}
