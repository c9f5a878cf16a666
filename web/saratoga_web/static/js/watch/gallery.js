import { h, update } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { adopt } from "../rules/position.js";
import { BoardView } from "../table/board-view.js";
import { nameOf } from "../ui/names.js";
import { absence, inOrder, score } from "../ui/race-words.js";
import { inkOf } from "../ui/standings.js";

const MOST_SHOWN_TOGETHER = 8;
const LEADERS_SHOWN = 4;

/** @typedef {{element: HTMLElement, caption: HTMLElement, view: BoardView, board?: Board}} Frame */

/** Other people's boards: all of them, or in a crowd the leaders' and any chosen. */
export class Gallery {
  element = h("div", "gallery");
  /** @type {Set<string>} */
  chosen = new Set();
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Runner[]} runners */
  static isCrowd(runners) {
    return runners.length > MOST_SHOWN_TOGETHER;
  }

  /** @param {Runner[]} runners in seat order @param {Map<string, Board>} boards */
  draw(runners, boards) {
    const leaders = inOrder(runners).slice(0, LEADERS_SHOWN);
    const shown = runners.filter(
      (runner) =>
        !Gallery.isCrowd(runners) || leaders.includes(runner) || this.chosen.has(runner.id),
    );
    for (const [id, frame] of this.#frames) {
      if (shown.some((runner) => runner.id === id)) continue;
      frame.element.remove();
      this.#frames.delete(id);
    }
    this.element.dataset.boards = String(shown.length);
    for (const runner of shown) {
      const frame = this.#frames.get(runner.id) ?? this.#addFrame(runner.id);
      const seat = runners.indexOf(runner);
      // Boards keep to seat order, so that a change of lead does not shuffle the screen.
      frame.element.style.order = String(seat);
      frame.element.className = `frame ${inkOf(seat)}`;
      const note = runner.place && runners.length > 1 ? ordinal(runner.place) : absence(runner);
      const result = h("span", "score", note && h("small", "", note, " "), score(runner));
      update(frame.caption, nameOf(runner, runners), result);
      const board = boards.get(runner.id);
      if (board && board !== frame.board) frame.view.show(adopt(frame.view.position, board));
      frame.board = board;
    }
  }

  /** @param {string} id @returns {Frame} */
  #addFrame(id) {
    const view = BoardView.empty(this.#game);
    const caption = h("figcaption");
    const element = h("figure", { "data-player": id }, caption, view.element);
    const frame = { element, caption, view };
    this.#frames.set(id, frame);
    this.element.append(element);
    return frame;
  }
}
