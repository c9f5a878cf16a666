import { enter } from "../ui/new-race.js";

/** Starts an unranked game on a closed day's deal. @param {string} game @param {string} day */
export const playPastDay = (game, day) => enter(`/api/daily/${game}/${day}/practice`);
