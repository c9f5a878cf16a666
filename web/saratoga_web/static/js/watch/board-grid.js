import { h, update } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { t, tc } from "../lib/words.js";
import { adopt, withholdsCards } from "../rules/position.js";
import { BoardView } from "../table/board-view.js";
import { colourOf } from "../ui/avatar.js";
import { nameOf } from "../ui/names.js";
import { absence, score } from "../ui/race-words.js";
import { byProgress } from "../ui/standings.js";

const MOST_SHOWN_TOGETHER = 8;
const SHOWN_OF_A_CROWD = 4;
// A board gives way only to someone this far ahead, or a close race would flicker.
const MARGIN_PERCENT = 3;
const WHY_WITHHELD = t("Cards are withheld until everyone still playing has seen them.");

/**
 * @typedef {object} Frame
 * @property {HTMLElement} element
 * @property {HTMLElement} caption
 * @property {BoardView} view
 * @property {Board | Position} [drawn]
 */

/** @param {Runner[]} runners */
export const isCrowd = (runners) => runners.length > MOST_SHOWN_TOGETHER;

/** A runner's place in a word, or "" if they have none. @param {Runner} runner
 * @param {Runner[]} runners */
export function placeInWords({ place, status }, runners) {
  if (!place || runners.length === 1) return "";
  const shared = runners.filter((other) => other.place === place).length > 1;
  if (place !== 1 || !shared) return ordinal(place);
  return status === "won" ? tc("won, level with others", "cleared") : tc("a tie", "draw");
}

/** Other people's boards: of those still playing, the leaders', and any that were asked for. */
export class BoardGrid {
  element = h("div", "board-grid");
  /** Says what a withheld card is, while one is on show. Put it near the boards. */
  legend = h(
    "p",
    "withheld-legend",
    h("span", { class: "withheld-mark", "aria-hidden": "true" }, "?"),
    WHY_WITHHELD,
  );
  /** Chosen by the viewer, and shown as well as the others. @type {Set<string>} */
  pinned = new Set();
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
    this.legend.hidden = true;
  }

  /**
   * @param {Runner[]} runners in seat order
   * @param {(id: string) => Board | Position | undefined} boardOf
   * @param {string[]} [featured] shown whatever their standing, in place of a leader
   * @param {string[]} [boardless] never shown
   */
  draw(runners, boardOf, featured = [], boardless = []) {
    const wanted = this.#choose(
      runners.filter(({ id }) => !boardless.includes(id)),
      featured,
    );
    const shown = runners.filter(({ id }) => wanted.has(id));
    for (const [id, frame] of this.#frames) {
      if (shown.some((runner) => runner.id === id)) continue;
      frame.view.dispose();
      frame.element.remove();
      this.#frames.delete(id);
    }
    this.element.dataset.boards = String(shown.length);
    for (const runner of shown) {
      const frame = this.#frames.get(runner.id) ?? this.#addFrame(runner.id);
      // Boards keep to seat order, so that a change of lead does not shuffle the screen.
      frame.element.style.order = String(runners.indexOf(runner));
      frame.element.className = `frame ${colourOf(runner, runners)}`;
      const note = placeInWords(runner, runners) || absence(runner);
      const result = h(
        "span",
        "score",
        note && h("small", "", note, " "),
        score(runner, this.#rules),
      );
      update(frame.caption, nameOf(runner, runners), result);
      const board = boardOf(runner.id);
      if (board && board !== frame.drawn) {
        frame.view.show("piles" in board ? board : adopt(frame.view.position, board));
      }
      frame.drawn = board;
    }
    const withholds = [...this.#frames.values()].some(({ view }) => withholdsCards(view.position));
    // Once shown it keeps its room, or the boards would change size as cards come and go.
    if (withholds) this.legend.hidden = false;
    this.legend.classList.toggle("lapsed", !withholds);
  }

  /** @param {Runner[]} runners @param {string[]} featured */
  #choose(runners, featured) {
    const playing = runners.filter(({ status }) => status === "playing");
    const candidates = (playing.length ? playing : runners).map((runner) => {
      const margin = playing.length && this.#frames.has(runner.id) ? MARGIN_PERCENT : 0;
      return { ...runner, percent: runner.percent + margin };
    });
    const leaders = byProgress(candidates).map(({ id }) => id);
    const room = isCrowd(runners) ? SHOWN_OF_A_CROWD : runners.length;
    return new Set([...[...new Set([...featured, ...leaders])].slice(0, room), ...this.pinned]);
  }

  /** @param {string} id @returns {Frame} */
  #addFrame(id) {
    const view = BoardView.empty(this.#rules);
    const caption = h("figcaption");
    const element = h("figure", { "data-player": id }, caption, view.element);
    const frame = { element, caption, view };
    this.#frames.set(id, frame);
    this.element.append(element);
    return frame;
  }
}
