import { h } from "../lib/dom.js";
import { plural, resultTime } from "../lib/format.js";

/** What parted a row from those level with it on points, if anything did.
 * @param {Pick<TournamentRow, "tie_break" | "wins" | "time_ms">} row @param {"round" | "day"} unit */
export function tieBreak({ tie_break, wins, time_ms }, unit) {
  const time = tie_break === "time" && `, total time ${resultTime(time_ms)}`;
  return tie_break && h("small", "detail", `Tie-break: ${plural(wins, unit)} won`, time);
}
