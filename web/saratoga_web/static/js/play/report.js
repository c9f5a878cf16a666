// Reporting a race, from the places where its players meet each other.
import { identity } from "../net/identity.js";
import { openReport, reportButton } from "../report/button.js";

/** A deleted account has no tag. @param {Player} player */
export const isReportable = ({ id, bot, tag }) => Boolean(tag) && !bot && id !== identity()?.id;

/** @param {Race} race */
export const hasOthers = ({ players }) => players.some(isReportable);

/** @param {Race} race */
export const reportRace = ({ id, players }) => openReport({ race: id }, null, players);

/** @param {Race} race */
export function reportRaceButton(race) {
  return hasOthers(race) && reportButton({ race: race.id }, null, race.players);
}
