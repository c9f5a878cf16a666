import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { policyOf } from "../lib/race-kinds.js";
import { t, tc } from "../lib/words.js";
import { isWon } from "../rules/moves.js";
import { cardsHome } from "../rules/position.js";
import { playSound } from "../table/sound.js";
import { stat } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { settings } from "../ui/settings.js";

const TICK_MS = 100;
const LAST_MINUTE_MS = 60_000;
const HOME_WORDS = {
  home: tc("short caption under the number of cards on the foundations", "home"),
  cleared: tc("short caption under the number of cards removed", "cleared"),
};

/** The clock, the counts beside it, and the countdown over the table. */
export class Readouts {
  #time = h("strong", { role: "timer", "aria-label": t("Clock") }, "–:––");
  #timeCaption = h("span", "", t("time"));
  #clock = h("div", "stat clock", this.#time, this.#timeCaption);
  #counts = h("div", "counts");
  element = h("div", "readouts", this.#clock, this.#counts);
  countdown = h("div", { class: "countdown", "aria-hidden": "true" });
  #figure = "";
  #ticker;
  #session;

  /** @param {import("./session.js").Session} session @param {() => void} onTimeUp */
  constructor(session, onTimeUp) {
    this.#session = session;
    let wasOutOfTime = false;
    this.#ticker = setInterval(() => {
      this.#tick();
      if (session.outOfTime !== wasOutOfTime) onTimeUp();
      wasOutOfTime = session.outOfTime;
    }, TICK_MS);
  }

  dispose() {
    clearInterval(this.#ticker);
  }

  draw() {
    const { position, seq } = this.#session.seat;
    const base = position.base.replace("T", "10") || "–";
    update(
      this.#counts,
      stat(cardsHome(position), HOME_WORDS[position.rules.homeWord]),
      // Translators: a short caption under the number.
      stat(seq, t("{count, plural, one {move} other {moves}}", { count: seq })),
      // Translators: a short caption under the rank on which Canfield’s foundations start.
      position.rules.showsBase && stat(h("span", { translate: "no" }, base), t("base")),
    );
    this.#tick();
  }

  #tick() {
    const { race, me, seat, playing } = this.#session;
    const now = Math.min(this.#session.pauses.now(), race.ends_at ?? Infinity);
    const elapsed = now - (race.starts_at ?? now);
    this.#count(race.state === "countdown" ? String(Math.max(1, Math.ceil(-elapsed / 1000))) : "");
    // The clock stops on the winning move itself; the server's own figure follows.
    const running = playing && !isWon(seat.position);
    const final = me?.time_ms ?? me?.ended_ms;
    if (typeof final === "number") setText(this.#time, clockTime(final));
    else if (running) setText(this.#time, clockTime(elapsed));
    // A deadline stays in sight, in the caption.
    const hidden = settings.hideClock && playing && race.seats === 1 && !policyOf(race).event(race);
    this.#time.hidden = hidden;
    this.#clock.hidden = hidden && !race.ends_at;
    const left = (race.ends_at ?? Infinity) - now;
    const urgent = running && left < LAST_MINUTE_MS;
    if (urgent && !this.#clock.classList.contains("urgent"))
      announce(
        t("{seconds, plural, one {# second is} other {# seconds are}} left.", {
          seconds: Math.ceil(left / 1000),
        }),
      );
    this.#clock.classList.toggle("urgent", urgent);
    setText(
      this.#timeCaption,
      running && race.ends_at ? t("{time} left", { time: clockTime(left) }) : t("time"),
    );
  }

  /** @param {string} figure */
  #count(figure) {
    if (figure === this.#figure) return;
    this.#figure = figure;
    this.countdown.replaceChildren(figure && h("span", "", figure));
    if (!this.countdown.isConnected) return; // The table is out of sight until its round is near.
    playSound(figure ? "count" : "start");
    announce(figure || t("Go!"));
  }
}
