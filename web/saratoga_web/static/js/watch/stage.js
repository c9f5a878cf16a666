import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { colourOf } from "../ui/avatar.js";
import { button } from "../ui/controls.js";
import { mount } from "../ui/page.js";
import { standings } from "../ui/standings.js";
import { BoardGrid, isCrowd } from "./board-grid.js";
import { progressChart } from "./chart.js";

export const SCORES_ONLY = t("Scores only until the round ends, so that no cards are given away.");

/** @typedef {Runner & {ended_ms: number | null}} TimedRunner */

/**
 * @typedef {object} Scene one moment of a race, or of several races on one game
 * @property {TimedRunner[]} runners in seat order
 * @property {(id: string) => Board | Position | undefined} boardOf
 * @property {(id: string) => ChartPoint[]} pointsOf
 * @property {number} elapsedMs
 * @property {number} spanMs the time across the chart
 * @property {Child} caption
 * @property {string[]} [featured] players whose boards are shown whatever their standing
 * @property {string[]} [boardless] players whose boards are not sent
 * @property {boolean} [scoresOnly] nobody's board is sent, so the standings take their room
 * @property {Child} [notice] what goes above the standings
 * @property {Child} [extras] what goes under the chart
 */

/** The screen that spectating and replays share: boards, standings and the chart. */
export class Stage {
  #caption = h("p", "caption");
  #clock = h("strong", { class: "stage-clock", role: "timer", "aria-label": t("Clock") });
  #notice = h("div", "stack stage-notice");
  #standings = h("div", "standings-box");
  #chart = h("div", "chart-box");
  #extras = h("div", "stack extras");
  #drawPending = false;
  #rules;
  #view;
  #grid;
  #describe;
  #overlay;
  #live;

  /**
   * Takes over the page.
   * @param {Rules} rules
   * @param {() => Scene} describe
   * @param {{title?: string, overlay?: boolean, controls?: Child, panel?: Child}} [options]
   *   an `overlay` is transparent and has nothing to press; `panel` goes under the standings
   */
  constructor(rules, describe, { title = rules.title, overlay = false, controls, panel } = {}) {
    this.#rules = rules;
    this.#describe = describe;
    this.#overlay = overlay;
    this.#live = !overlay && !controls;
    this.#grid = new BoardGrid(rules);
    const heading = h("div", "grow", h("h1", "", title), this.#caption, this.#grid.legend);
    this.#view = h(
      "div",
      "stage felt",
      h("header", "stage-head", heading, this.#clock),
      this.#grid.element,
      h(
        "section",
        { class: "stage-side", "aria-label": t("Standings") },
        !overlay && this.#notice,
        this.#standings,
        panel,
        this.#chart,
        !overlay && this.#extras,
      ),
      controls,
    );
    mount(overlay ? "overlay" : "stage", title, this.#view);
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
    const { runners, elapsedMs, scoresOnly = false } = scene;
    update(this.#caption, scene.caption, scoresOnly && h("span", "why-no-boards", SCORES_ONLY));
    update(this.#notice, scene.notice);
    setText(this.#clock, clockTime(elapsedMs));
    const crowd = isCrowd(runners) && !scoresOnly;
    this.#view.classList.toggle("crowd", crowd);
    this.#view.classList.toggle("boardless", scoresOnly);
    this.#view.classList.toggle("standings-first", (this.#live || crowd) && !scoresOnly);
    this.#grid.draw(scoresOnly ? [] : runners, scene.boardOf, scene.featured, scene.boardless);
    const extra = crowd && !this.#overlay ? this.#pinButton.bind(this) : undefined;
    update(
      this.#standings,
      standings(runners, this.#rules, { me: this.#overlay ? undefined : identity()?.id, extra }),
    );
    const lines = runners.map((runner) => ({
      points: scene.pointsOf(runner.id),
      until: runner.ended_ms ?? elapsedMs,
      look: colourOf(runner, runners),
    }));
    update(this.#chart, h("h2", "", t("Progress")), progressChart(lines, scene.spanMs));
    update(this.#extras, scene.extras);
  }

  /** @param {Runner} runner */
  #pinButton({ id, name }) {
    const { pinned } = this.#grid;
    const toggle = () => {
      if (!pinned.delete(id)) pinned.add(id);
      this.redraw();
    };
    const attributes = {
      "aria-pressed": String(pinned.has(id)),
      "aria-label": t("Pin {name}", { name }),
    };
    // Translators: a short button: keep this player's board on the screen.
    return button(t("Pin"), toggle, "small pin", attributes);
  }
}
