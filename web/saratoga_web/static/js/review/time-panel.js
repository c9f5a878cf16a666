import { h } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { t } from "../lib/words.js";
import { button, panel, stat } from "../ui/controls.js";
import { lineChart } from "../watch/chart.js";

const MOST_BARS = 250;
const PAUSES_LISTED = 3;
/** @param {number} value @param {number} [digits] after the point */
const seconds = (value, digits = 0) =>
  // Translators: "s" is short for seconds.
  t("{seconds} s", {
    seconds: value.toLocaleString(LOCALE, {
      minimumFractionDigits: digits,
      maximumFractionDigits: 1,
    }),
  });
// The scale is logarithmic, from a tenth of a second: one long think would flatten the rest.
const SCALE = { min: 2, max: 5, labels: [0.1, 1, 10, 100].map((value) => seconds(value)) };

/** `4.2 s`, or `1:05` from a minute up. @param {number} ms */
export const duration = (ms) => (ms < 59_950 ? seconds(ms / 1000, 1) : clockTime(ms));

/**
 * Where the time went.
 * @param {import("../watch/recording.js").Recording} recording
 * @param {number} opening the moves that were made for the player, before the start
 * @param {(index: number) => void} onPick is given a move's index in the log
 */
export function timePanel({ rules, log, undone, endMs }, opening, onPick) {
  const moves = log
    .map(([ms, move], index) => ({
      index,
      move,
      ms: ms - (log[index - 1]?.[0] ?? 0),
      wasted: move === "U" || undone.has(index),
    }))
    .slice(opening);
  if (!moves.length) return null;
  const slowestFirst = [...moves].sort((a, b) => b.ms - a.ms);
  const wastedMs = moves.reduce((sum, { ms, wasted }) => sum + (wasted ? ms : 0), 0);
  const idleMs = endMs - log[log.length - 1][0];
  const pauses = slowestFirst.slice(0, PAUSES_LISTED).map(({ index, move, ms }) => {
    const open = button(t("Move {number}", { number: index + 1 }), () => onPick(index), "plain");
    const what = h("span", "grow", open, " ", h("span", "detail", rules.describeMove(move)));
    return h("li", "", what, h("strong", "number", duration(ms)));
  });
  return panel(
    t("Where the time went"),
    h(
      "div",
      "figures",
      // Translators: this and the next two are captions under a length of time.
      stat(duration(slowestFirst[moves.length >> 1].ms), t("a typical move")),
      stat(
        duration(wastedMs),
        t("on {count, plural, one {# move} other {# moves}} later undone", { count: undone.size }),
      ),
      idleMs >= 1000 && stat(duration(idleMs), t("after the last move")),
    ),
    thinkingChart(moves, onPick),
    h(
      "ul",
      "legend",
      h("li", "", h("span", "swatch winnable"), t("Time before each move")),
      undone.size > 0 && h("li", "", h("span", "swatch wasted"), t("Undone, and the undoing")),
    ),
    h("h3", "", t("Longest pauses")),
    h("ol", "rows pauses", pauses),
  );
}

/** @param {{index: number, ms: number, wasted: boolean}[]} moves
 * @param {(index: number) => void} onPick */
function thinkingChart(moves, onPick) {
  // In a very long game, a bar stands for the slowest of several moves.
  const group = Math.ceil(moves.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(moves.length / group) }, (_, bar) =>
    moves.slice(bar * group, (bar + 1) * group).reduce((a, b) => (b.ms > a.ms ? b : a)),
  );
  /** @param {number} ms */
  const height = (ms) => Math.min(SCALE.max, Math.max(SCALE.min + 0.05, Math.log10(ms)));
  const lines = [false, true].map((wasted) => ({
    shape: /** @type {const} */ ("bars"),
    look: wasted ? "wasted" : "",
    points: bars.flatMap((move, bar) =>
      move.wasted === wasted ? [/** @type {ChartPoint} */ ([bar, height(move.ms)])] : [],
    ),
  }));
  const across = {
    min: 0,
    max: bars.length,
    labels: [
      t("Move {number}", { number: moves[0].index + 1 }),
      String(moves[0].index + moves.length),
    ],
  };
  const label = t("Chart of the time before each move. The longest are listed below.");
  return lineChart(label, across, SCALE, lines, (x) => {
    onPick(bars[Math.min(bars.length - 1, Math.floor(x))].index);
  });
}
