// Line charts. Only the lines stretch: labels are ordinary text, legible at any width.
import { h, svg } from "../lib/dom.js";
import { clockTime, percent } from "../lib/format.js";
import { t } from "../lib/words.js";

const [WIDTH, HEIGHT] = [1000, 100];
const SHORTEST_SPAN_MS = 10_000;

/**
 * @typedef {object} Axis
 * @property {number} min
 * @property {number} max
 * @property {string[]} labels evenly spaced from `min` to `max`
 *
 * @typedef {object} Line
 * @property {[x: number, y: number][]} points
 * @property {string} [look] classes
 * @property {"steps" | "slopes" | "dots" | "bars"} shape a bar is one unit wide
 */

/**
 * @param {string} label what the chart shows, for someone who cannot see it
 * @param {Axis} across @param {Axis} up @param {Line[]} lines
 * @param {(x: number) => void} [onPick] is told where along the chart it was pressed
 */
export function lineChart(label, across, up, lines, onPick) {
  /** @param {number} value @param {Axis} axis */
  const share = (value, { min, max }) => (max > min ? (value - min) / (max - min) : 0.5);
  const barWidth = ((0.8 * WIDTH) / (across.max - across.min)).toFixed(1);
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const pick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick?.(across.min + (across.max - across.min) * Math.max(0, (clientX - left) / width));
  };
  /** @param {Line} line */
  const outline = ({ points, shape }) =>
    points.map((point, index) => {
      const x = +(WIDTH * share(point[0], across)).toFixed(1);
      const y = +(HEIGHT * (1 - share(point[1], up))).toFixed(1);
      if (shape === "bars") return `M${x} ${HEIGHT}V${y}h${barWidth}V${HEIGHT}Z`;
      if (shape === "dots" || index === 0) return `M${x} ${y}h0`;
      return shape === "steps" ? `H${x}V${y}` : `L${x} ${y}`;
    });
  const grid = up.labels.map((_, row) => `M0 ${(HEIGHT * row) / (up.labels.length - 1)}H${WIDTH}`);
  /** @param {string} side @param {Axis} axis */
  const labels = (side, axis) =>
    h(
      "div",
      `axis ${side}`,
      axis.labels.map((text) => h("span", "", text)),
    );
  return h(
    "div",
    { class: onPick ? "chart pressable" : "chart", dir: "ltr", role: "img", "aria-label": label },
    labels("up", up),
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
        onclick: pick,
      },
      svg("path", { class: "grid", d: grid.join("") }),
      lines.map((line) =>
        svg("path", { class: `line ${line.shape} ${line.look ?? ""}`, d: outline(line).join("") }),
      ),
    ),
    labels("across", across),
  );
}

/**
 * Each player's progress over time.
 * @param {{points: ChartPoint[], until: number, look: string}[]} players
 * @param {number} spanMs the time across the chart
 * @param {(ms: number) => void} [onPick]
 */
export function progressChart(players, spanMs, onPick) {
  const max = Math.max(spanMs, SHORTEST_SPAN_MS);
  const lines = players.map(({ points, until, look }) => {
    const reached = points.filter(([ms]) => ms <= until);
    /** @type {ChartPoint[]} */
    const drawn = [[0, 0], ...reached, [Math.min(until, max), reached.at(-1)?.[1] ?? 0]];
    return { points: drawn, look, shape: /** @type {const} */ ("steps") };
  });
  return lineChart(
    t("Chart of each player’s progress over time"),
    { min: 0, max, labels: [0, max / 2, max].map(clockTime) },
    { min: 0, max: 100, labels: ["0", "25", "50", "75", percent(100)] },
    lines,
    onPick,
  );
}
