import { h } from "../lib/dom.js";
import { resultTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { series } from "./words.js";

/** What parted a row from those level with it on points, if anything did.
 * @param {Pick<TournamentRow, "tie_break" | "wins" | "time_ms">} row @param {"round" | "day"} unit */
export function tieBreak({ tie_break, wins, time_ms }, unit) {
  if (!tie_break) return null;
  const won =
    unit === "day"
      ? t("Tie-break: {wins, plural, one {# day} other {# days}} won", { wins })
      : t("Tie-break: {wins, plural, one {# round} other {# rounds}} won", { wins });
  const time = tie_break === "time" ? [t("total time {time}", { time: resultTime(time_ms) })] : [];
  return h("small", "detail", series([won, ...time]));
}
