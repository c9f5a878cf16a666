import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { chooser, iconButton } from "../ui/controls.js";

const SPEEDS = { 1: "1×", 2: "2×", 4: "4×", 8: "8×", 16: "16×" };
const TICK_MS = 50;
// A practice game may have been left overnight.
const LONGEST_PAUSE_MS = 15_000;

/** Play, pause, step, scrub and speed, over a list of moments. */
export class Transport {
  /** Milliseconds into the recording. */
  at = 0;
  onChange = () => {};
  #speed = 1;
  #timer = 0;
  #toggle = iconButton("play", "Play", () => (this.#timer ? this.#pause() : this.play()));
  /** @type {HTMLInputElement} */
  #slider;
  #moments;

  /** @param {number[]} moments when each move was made, in order */
  constructor(moments) {
    this.#moments = moments;
    this.length = moments.at(-1) ?? 0;
    const oninput = () => this.#jump(this.#slider.valueAsNumber);
    const range = { type: "range", min: 0, max: this.length, value: 0, "aria-label": "Position" };
    this.#slider = h("input", { ...range, oninput, onkeydown: this.#stepByArrow.bind(this) });
    this.element = h(
      "div",
      { class: "transport", role: "group", "aria-label": "Playback" },
      iconButton("back", "Previous move", () => this.#step(-1)),
      this.#toggle,
      iconButton("forward", "Next move", () => this.#step(1)),
      this.#slider,
      chooser("Speed", SPEEDS, 1, (speed) => {
        this.#speed = Number(speed);
      }),
    );
  }

  play() {
    if (this.at >= this.length) this.#seek(0);
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      const skipTo = this.#next() - LONGEST_PAUSE_MS;
      this.#seek(Math.max(skipTo, this.at + (now - last) * this.#speed));
      last = now;
      if (this.at >= this.length) this.#pause();
    }, TICK_MS);
    this.#label("pause", "Pause");
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#label("play", "Play");
  }

  /** @param {"play" | "pause"} name @param {string} text */
  #label(name, text) {
    this.#toggle.replaceChildren(icon(name));
    this.#toggle.title = text;
    this.#toggle.setAttribute("aria-label", text);
  }

  #next() {
    return this.#moments.find((ms) => ms > this.at) ?? this.length;
  }

  /** @param {number} direction */
  #step(direction) {
    const made = this.#moments.findLast((ms) => ms <= this.at) ?? 0;
    this.#jump(direction > 0 ? this.#next() : (this.#moments.findLast((ms) => ms < made) ?? 0));
  }

  /** A slider's own step would be one millisecond. @param {KeyboardEvent} event */
  #stepByArrow(event) {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    this.#step(direction);
  }

  /** @param {number} ms */
  #jump(ms) {
    this.#pause();
    this.#seek(ms);
  }

  /** @param {number} ms */
  #seek(ms) {
    this.at = Math.min(ms, this.length);
    this.#slider.valueAsNumber = this.at;
    this.#slider.setAttribute("aria-valuetext", clockTime(this.at));
    this.onChange();
  }
}
