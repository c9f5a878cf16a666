import { h } from "../lib/dom.js";
import { badge, nameOf } from "./names.js";
import { absence, inOrder, score } from "./race-words.js";

const INKS = 8;

/** The class that gives a seat the same colour in standings, boards and charts.
 * @param {number} seat */
export const inkOf = (seat) => `ink-${seat % INKS}`;

/**
 * Everyone's progress, leaders first.
 * @param {Runner[]} runners in seat order
 * @param {{me?: string, extra?: (runner: Runner) => Child}} [options]
 */
export function standings(runners, { me, extra } = {}) {
  const rows = inOrder(runners).map((runner) => {
    const look = `${inkOf(runners.indexOf(runner))} ${runner.id === me ? "mine" : ""}`;
    const bar = { max: 52, value: runner.home, "aria-label": `${runner.name}: cards home` };
    const name = nameOf(runner, runners);
    if (runner.id === me) name.append(badge("you"));
    return h(
      "li",
      { class: look, "data-player": runner.id },
      name,
      h("span", "score", absence(runner) && h("small", "", absence(runner), " "), score(runner)),
      h("progress", bar),
      extra?.(runner),
    );
  });
  return h("ol", "standings", rows);
}
