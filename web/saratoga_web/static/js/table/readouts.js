import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { isWon } from "../rules/moves.js";
import { cardsHome } from "../rules/position.js";
import { stat } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { playSound } from "./sound.js";

const TICK_MS = 100;
const LAST_MINUTE_MS = 60_000;

/** The clock, the counts beside it, and the countdown over the table. */
export class Readouts {
  #time = h("strong", { role: "timer", "aria-label": "Clock" }, "–:––");
  #timeCaption = h("span", "", "time");
  #clock = h("div", "stat clock", this.#time, this.#timeCaption);
  #counts = h("div", "counts");
  element = h("div", "readouts", this.#clock, this.#counts);
  countdown = h("div", { class: "countdown", "aria-hidden": "true" });
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    const ticker = setInterval(() => {
      if (this.element.isConnected) this.#tick();
      else clearInterval(ticker);
    }, TICK_MS);
  }

  draw() {
    const { position, seq } = this.#session.seat;
    const base = position.base.replace("T", "10") || "–";
    update(
      this.#counts,
      stat(cardsHome(position), "home"),
      stat(seq, "moves"),
      position.game.family === "canfield" && stat(base, "base"),
    );
    this.#tick();
  }

  #tick() {
    const { race, me, seat, playing } = this.#session;
    const now = this.#session.now();
    const elapsed = now - (race.starts_at ?? now);
    this.#count(race.state === "countdown" ? String(Math.max(1, Math.ceil(-elapsed / 1000))) : "");
    // The clock stops on the winning move itself; the server's own figure follows.
    const running = playing && !isWon(seat.position);
    if (typeof me?.time_ms === "number") setText(this.#time, clockTime(me.time_ms));
    else if (running) setText(this.#time, clockTime(elapsed));
    const left = (race.ends_at ?? Infinity) - now;
    const urgent = running && left < LAST_MINUTE_MS;
    if (urgent && !this.#clock.classList.contains("urgent")) announce("Under a minute is left.");
    this.#clock.classList.toggle("urgent", urgent);
    setText(this.#timeCaption, running && race.ends_at ? `${clockTime(left)} left` : "time");
  }

  /** @param {string} figure */
  #count(figure) {
    if (figure === this.countdown.textContent) return;
    this.countdown.replaceChildren(figure && h("span", "", figure));
    playSound(figure ? "count" : "start");
    announce(figure || "Go!");
  }
}
