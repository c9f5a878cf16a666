import { h } from "../lib/dom.js";
import { resultTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { takeSeat } from "../play/take-seat.js";
import { stat } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { mount } from "../ui/page.js";
import { tallyWords } from "../ui/tally-words.js";

/** A seat in one heat, whose table can take the place of its event's page. */
export class HeatTable {
  #page;
  #dispose;

  /**
   * @param {Race} race @param {Identity} player @param {Node} bar what goes above the table
   * @param {Omit<import("../play/take-seat.js").SeatOptions, "container">} options
   */
  constructor(race, player, bar, options) {
    const container = h("div", "heat-table");
    const { session, dispose } = takeSeat(race, player, { container, ...options });
    this.session = session;
    this.#dispose = dispose;
    this.#page = h("div", "heat", bar, container);
  }

  get shown() {
    return this.#page.isConnected;
  }

  /** @param {string} title */
  show(title) {
    mount("table", title, this.#page);
  }

  /** Takes the table away, and stays connected. The event's page should mount itself. */
  hide() {
    if (this.shown) closeDialogs();
    this.#page.remove();
  }

  close() {
    this.hide();
    this.#dispose();
  }
}

/** @param {Player} me */
export function heatHeadline({ status }) {
  if (status === "won") return t("You cleared the board!");
  return status === "resigned" ? t("You resigned") : t("The round is over");
}

/** @param {Player} player */
export const movesFigure = ({ move_count: count }) =>
  // Translators: under the figure.
  stat(count, t("{count, plural, one {move} other {moves}}", { count }));

/** @param {Race} race @param {Player} player */
export function scoreFigure(race, { time_ms, home }) {
  if (time_ms === null) return stat(home, tallyWords(race).caption(home));
  // Translators: under the time that a win took.
  return stat(resultTime(time_ms), t("time"));
}
