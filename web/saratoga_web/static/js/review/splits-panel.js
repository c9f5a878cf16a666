import { h, update } from "../lib/dom.js";
import { clockTime, percent } from "../lib/format.js";
import { t, tc } from "../lib/words.js";
import { dataTable, panel } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { progressChart } from "../watch/chart.js";
import { FramedBoard } from "./framed-board.js";
import { duration } from "./time-panel.js";

const SPLITS = [10, 25, 50, 75, 100];
const LOOKS = ["own", "rival"];

/** @typedef {import("../watch/recording.js").Recording} Recording */

/**
 * Two games of one deal against the same clock.
 * @param {string} title @param {Rules} rules @param {[own: Recording, rival: Recording]} pair
 */
export function splitsPanel(title, rules, pair) {
  const length = Math.max(...pair.map(({ endMs }) => endMs));
  const runners = pair.map(({ runner }) => runner);
  const boards = LOOKS.map((look) => new FramedBoard(rules, look));
  const clock = h("strong", "number");
  const range = { type: "range", min: 0, max: length, "aria-label": t("Time in both games") };
  /** @type {HTMLInputElement} */
  const slider = h("input", { ...range, oninput: () => show(slider.valueAsNumber) });
  // A slider's own step would be one millisecond.
  slider.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    show(Math.max(0, Math.min(length, slider.valueAsNumber + direction * 1000)));
  });

  /** @param {number} ms */
  function show(ms) {
    slider.valueAsNumber = ms;
    slider.setAttribute("aria-valuetext", clockTime(ms));
    update(clock, clockTime(ms));
    pair.forEach((recording, side) => {
      const position = recording.positionAfter(recording.movesBy(ms));
      const way = t("{percent} of the way", { percent: percent(recording.percentAt(ms)) });
      boards[side].show(position, nameOf(recording.runner, runners), h("span", "", way));
    });
  }

  show(Math.floor(Math.min(...pair.map(({ endMs }) => endMs)) / 2));
  const lines = pair.map(({ points, endMs }, side) => ({
    points,
    until: endMs,
    look: LOOKS[side],
  }));
  const legend = runners.map((runner, side) =>
    h("li", "", h("span", `swatch ${LOOKS[side]}`), nameOf(runner, runners)),
  );
  return panel(
    title,
    h(
      "div",
      "board-pair",
      h("div", "", progressChart(lines, length, show), h("ul", "legend", legend)),
      h("div", "splits", splitsTable(pair)),
    ),
    h("div", "scrubber", slider, clock),
    h(
      "div",
      "board-pair close",
      boards.map(({ element }) => element),
    ),
  );
}

/** @param {Recording[]} pair */
function splitsTable(pair) {
  const rows = SPLITS.map((split) => {
    const [own, rival] = pair.map(({ points }) => points.find((point) => point[1] >= split)?.[0]);
    const times = [own, rival].map((ms) => (ms === undefined ? "–" : clockTime(ms)));
    const gap = own === undefined || rival === undefined ? "–" : gapInWords(own - rival);
    return { cells: [split === 100 ? t("Won") : percent(split), ...times, gap] };
  });
  /** @type {[string, string][]} */
  const columns = [
    [t("Reached"), "grow"],
    [t("This game"), "number"],
    // Translators: heads the column of the rival’s times.
    [t("Theirs"), "number"],
    [t("Gap"), "number"],
  ];
  // Translators: a table of the times at which two players reached 10%, 25% and so on.
  return dataTable(t("Splits"), columns, rows);
}

/** @param {number} ms */
function gapInWords(ms) {
  if (Math.abs(ms) < 50) return tc("neither ahead nor behind", "level");
  const time = duration(Math.abs(ms));
  return ms > 0
    ? h("span", "loss", t("{time} behind", { time }))
    : h("span", "gain", t("{time} ahead", { time }));
}
