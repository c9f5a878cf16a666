import { svg } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { inkOf } from "../ui/standings.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [24, 292, 8, 138];
const SHORTEST_SPAN_MS = 10_000;

/**
 * Cards home over time, a line for each seat.
 * @param {{points: ChartPoint[], until: number}[]} lines in seat order
 * @param {number} spanMs the time across the chart
 */
export function chart(lines, spanMs) {
  const span = Math.max(spanMs, SHORTEST_SPAN_MS);
  /** @param {number} ms */
  const x = (ms) => (LEFT + ((RIGHT - LEFT) * Math.min(ms, span)) / span).toFixed(1);
  /** @param {number} home */
  const y = (home) => BOTTOM - ((BOTTOM - TOP) * home) / 52;
  const grid = [0, 13, 26, 39, 52].map((home) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(home)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(home) + 3.5, "text-anchor": "end" }, home),
  ]);
  const times = ["start", "middle", "end"].map((anchor, half) => {
    const ms = (span * half) / 2;
    return svg("text", { x: x(ms), y: BOTTOM + 15, "text-anchor": anchor }, clockTime(ms));
  });
  const paths = lines.map(({ points, until }, seat) => {
    const steps = points.filter(([ms]) => ms <= until).map(([ms, home]) => `H${x(ms)}V${y(home)}`);
    const d = `M${LEFT} ${BOTTOM}${steps.join("")}H${x(until)}`;
    return svg("path", { class: `line ${inkOf(seat)}`, d });
  });
  const label = "Chart of each player’s cards home over time";
  const attributes = { class: "chart", viewBox: "0 0 300 158", role: "img", "aria-label": label };
  return svg("svg", attributes, grid, times, paths);
}
