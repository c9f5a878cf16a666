import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { keepAwake } from "../lib/wake-lock.js";
import { t, tc } from "../lib/words.js";
import { chooser, iconButton } from "../ui/controls.js";

const SPEEDS = { 1: "1×", 2: "2×", 4: "4×", 8: "8×", 16: "16×" };
const TICK_MS = 50;
// A practice game may have been left overnight.
const LONGEST_PAUSE_MS = 15_000;

/** @typedef {import("./recording.js").Recording} Recording */

/** Play, pause, scrub and speed over a race, and steps through the moves of one of its players. */
export class Transport {
  /** Milliseconds into the race. */
  at = 0;
  /** The followed player's moves so far. The time cannot say, as moves may share an instant. */
  made = 0;
  onChange = () => {};
  #speed = 1;
  #timer = 0;
  #toggle = h("span");
  /** @type {HTMLInputElement} */
  #slider;
  #moments;

  /** @param {Recording[]} recordings @param {Recording} followed */
  constructor(recordings, followed) {
    this.followed = followed;
    this.#moments = recordings
      .flatMap(({ log, endMs }) => [...log.map(([ms]) => ms), endMs])
      .sort((a, b) => a - b);
    this.length = this.#moments.at(-1) ?? 0;
    const oninput = () => this.#jump(this.#slider.valueAsNumber);
    const range = {
      type: "range",
      min: 0,
      max: this.length,
      value: 0,
      "aria-label": tc("in a replay", "Position"),
    };
    this.#slider = h("input", { ...range, oninput });
    this.element = h(
      "div",
      { class: "transport", dir: "ltr", role: "group", "aria-label": t("Playback") },
      iconButton("back", t("Previous move"), () => this.#step(-1)),
      this.#toggle,
      iconButton("forward", t("Next move"), () => this.#step(1)),
      this.#slider,
      chooser(t("Speed"), SPEEDS, 1, (speed) => {
        this.#speed = Number(speed);
      }),
    );
    this.#drawToggle();
    addEventListener("keydown", (event) => this.#press(event));
  }

  get playing() {
    return this.#timer !== 0;
  }

  play() {
    if (this.at >= this.length) this.goTo(0);
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      const next = this.#moments.find((ms) => ms > this.at) ?? this.length;
      this.#seek(Math.max(next - LONGEST_PAUSE_MS, this.at + (now - last) * this.#speed));
      last = now;
      if (this.at >= this.length) this.#pause();
    }, TICK_MS);
    keepAwake();
    this.#drawToggle();
  }

  /** Stops just after the followed player's nth move, or at the deal for 0. @param {number} made */
  goTo(made) {
    this.#pause();
    this.#seek(this.followed.log[made - 1]?.[0] ?? 0, made);
  }

  /** @param {Recording} recording */
  follow(recording) {
    this.followed = recording;
    this.#seek(this.at);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    keepAwake(false);
    this.#drawToggle();
  }

  #playOrPause() {
    if (this.playing) this.#pause();
    else this.play();
  }

  #drawToggle() {
    const label = this.#timer ? tc("a replay", "Pause") : tc("a replay", "Play");
    const attributes = { class: "button quiet square", "aria-label": label, title: label };
    const behaviour = { "data-key": "toggle", onclick: () => this.#playOrPause() };
    const picture = icon(this.#timer ? "pause" : "play");
    update(this.#toggle, h("button", { ...attributes, ...behaviour }, picture));
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const made = Math.max(0, this.made + direction);
    if (made > this.followed.log.length) this.#jump(this.length);
    else this.goTo(made);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, select")) return;
    if (event.key === " " && target.closest("button, summary")) return;
    const action = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      Home: () => this.goTo(0),
      End: () => this.#jump(this.length),
      " ": () => this.#playOrPause(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {number} ms */
  #jump(ms) {
    this.#pause();
    this.#seek(ms);
  }

  /** @param {number} ms */
  #seek(ms, made = this.followed.movesBy(ms)) {
    this.at = Math.min(ms, this.length);
    this.made = made;
    this.#slider.valueAsNumber = this.at;
    this.#slider.setAttribute("aria-valuetext", clockTime(this.at));
    this.onChange();
  }
}
