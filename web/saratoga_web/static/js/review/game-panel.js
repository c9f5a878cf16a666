import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button, iconButton } from "../ui/controls.js";
import { enter } from "../ui/new-race.js";
import { announce } from "../ui/notices.js";
import { FramedBoard } from "./framed-board.js";
import { outlookStrip } from "./strip.js";
import { moveNumber, OUTLOOKS, outlookAt, verdict } from "./verdict.js";
import { WinningLine } from "./winning-line.js";

/** The reviewed game at any position, and the solver's findings once they have come. */
export class GamePanel {
  #verdict = h("div", { class: "verdict", role: "status" });
  #stripBox = h("div");
  #controls = h("div", "stepper");
  /** @type {Review | null} */
  #review = null;
  /** @type {HTMLInputElement | null} */
  #slider = null;
  /** Moves of the log, undone ones included. */
  #made = 0;
  #touched = false;
  #raceId;
  #recording;
  #board;
  #boards;

  /** @param {string} raceId @param {Rules} rules
   * @param {import("../watch/recording.js").Recording} recording */
  constructor(raceId, rules, recording) {
    this.#raceId = raceId;
    this.#recording = recording;
    this.#board = new FramedBoard(rules, "played");
    const column = h("div", "board-column", this.#board.element, this.#controls);
    this.#boards = h("div", "board-pair", column);
    this.element = h("section", "panel", this.#verdict, this.#stripBox, this.#boards);
    this.#draw();
  }

  /** @param {string} headline @param {Child} explanation */
  say(headline, explanation) {
    update(this.#verdict, h("h2", "", headline), h("p", "", explanation));
  }

  /** @param {Review} review */
  showReview(review) {
    const recording = this.#recording;
    this.#review = review;
    this.say(...verdict(review, recording));
    // The slider speaks for itself.
    const strip = outlookStrip(review, recording, (depth) => this.#moveTo(this.#madeAt(depth)));
    this.#slider = strip.slider;
    this.#stripBox.append(strip.element);
    if (review.winnable_until !== null && review.win.length) {
      const made = this.#madeAt(review.winnable_until);
      const move = moveNumber(recording, review.winnable_until);
      const title = review.better
        ? t("This keeps the win")
        : t("A win from {move, plural, =0 {the deal} other {move #}}", { move });
      const win = new WinningLine(recording.positionAfter(made), review, title);
      this.#boards.append(win.element);
      if (!this.#touched) this.#made = made;
    }
    this.#draw();
  }

  /** @param {number} made */
  goTo(made) {
    this.#moveTo(made);
    announce(this.#board.captionInWords);
  }

  /** @param {number} made */
  #moveTo(made) {
    this.#touched = true;
    this.#made = Math.max(0, Math.min(made, this.#recording.log.length));
    this.#draw();
  }

  /** The place in the log just before the line's next move. @param {number} depth */
  #madeAt(depth) {
    return this.#recording.line[depth] ?? this.#recording.log.length;
  }

  #draw() {
    const made = this.#made;
    const { log, line, undone, runner, rules } = this.#recording;
    const move = log[made]?.[1] ?? null;
    const depth = line.filter((index) => index < made).length;
    const title = move
      ? t("Before move {move} of {total}", { move: made + 1, total: log.length })
      : t("The end of the game");
    const played = move && [rules.describeMove(move), undone.has(made) && ` ${t("Later undone.")}`];
    const outlook = this.#outlook(depth);
    this.#board.show(
      this.#recording.positionAfter(made),
      h("strong", "", title, outlook && ` · ${outlook}`),
      h("span", "", played ?? t("No more moves were made.")),
    );
    const review = this.#review;
    const loses = review?.better && line[review.winnable_until ?? -1] === made;
    this.#board.view.showMove(loses ? move : null, "mistake");
    this.#board.view.showMove(loses || move === "U" ? null : move, "hinted");
    if (this.#slider) {
      this.#slider.valueAsNumber = depth;
      this.#slider.setAttribute("aria-valuetext", this.#board.captionInWords);
    }
    const body = { player: runner.id, move_count: made };
    const tryAgain = () => enter(`/api/races/${this.#raceId}/try-again`, body);
    update(
      this.#controls,
      iconButton("back", t("Previous move"), () => this.goTo(made - 1)),
      button(t("Try again from here"), tryAgain, "primary", {
        disabled: !move && runner.status === "won",
      }),
      iconButton("forward", t("Next move"), () => this.goTo(made + 1)),
    );
  }

  /** @param {number} depth */
  #outlook(depth) {
    if (!this.#review) return "";
    const outlook = outlookAt(this.#review, depth);
    const undos = this.#recording.log.slice(0, this.#made).filter(([, move]) => move === "U");
    const onTheLine = this.#made - 2 * undos.length === depth;
    // The solver skips undone moves, but any position reached from a lost one is lost too.
    return onTheLine || outlook === "lost" ? OUTLOOKS[outlook] : "";
  }
}
