import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { GAMES } from "../rules/games.js";
import { button } from "../ui/controls.js";
import { mount } from "../ui/page.js";
import { standings } from "../ui/standings.js";
import { chart } from "./chart.js";
import { Gallery } from "./gallery.js";

/**
 * @typedef {object} Scene one moment of a race
 * @property {Runner[]} runners in seat order
 * @property {Map<string, Board>} boards
 * @property {Map<string, ChartPoint[]>} points
 * @property {number} elapsedMs
 * @property {number} spanMs the time across the chart
 * @property {Child} caption
 * @property {string} [commentary] the latest move in words
 * @property {Child} [extras] what goes under the chart
 */

/** The screen that spectating and replays share: boards, standings and the chart. */
export class Stage {
  #caption = h("p", "caption");
  #clock = h("strong", { class: "stage-clock", role: "timer", "aria-label": "Clock" });
  #commentary = h("p", "commentary");
  #standings = h("div", "standings-box");
  #chart = h("div", "chart-box");
  #extras = h("div", "stack extras");
  #drawPending = false;
  #gallery;
  #describe;

  /**
   * @param {string} gameId
   * @param {() => Scene} describe
   * @param {{title: string, overlay?: boolean, controls?: Child}} options
   */
  constructor(gameId, describe, { title, overlay = false, controls }) {
    this.#describe = describe;
    this.#gallery = new Gallery(GAMES[gameId]);
    const view = h(
      "div",
      "stage felt",
      h("header", "stage-head", h("div", "grow", h("h1", "", title), this.#caption), this.#clock),
      this.#gallery.element,
      h(
        "section",
        { class: "stage-side", "aria-label": "Standings" },
        this.#commentary,
        this.#standings,
        this.#chart,
        this.#extras,
      ),
      controls,
    );
    mount(overlay ? "overlay" : "stage", title, view);
    this.#draw();
  }

  /** Draws once in the next frame, however much news arrives before it. */
  redraw() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#drawPending = false;
    const scene = this.#describe();
    const { runners, boards, points, elapsedMs, spanMs, caption, extras } = scene;
    update(this.#caption, caption);
    setText(this.#commentary, scene.commentary ?? "");
    setText(this.#clock, clockTime(elapsedMs));
    this.#gallery.draw(runners, boards);
    const extra = Gallery.isCrowd(runners) ? this.#chooser.bind(this) : undefined;
    update(this.#standings, standings(runners, { extra }));
    const lines = runners.map(({ id, time_ms }) => ({
      points: points.get(id) ?? [],
      until: time_ms ?? elapsedMs,
    }));
    update(this.#chart, h("h2", "", "Cards home"), chart(lines, spanMs));
    update(this.#extras, extras);
  }

  /** @param {Runner} runner */
  #chooser({ id, name }) {
    const { chosen } = this.#gallery;
    const toggle = () => {
      if (!chosen.delete(id)) chosen.add(id);
      this.redraw();
    };
    const attributes = { "aria-pressed": String(chosen.has(id)), "aria-label": `Pin ${name}` };
    return button("Pin", toggle, "small pin", attributes);
  }
}
