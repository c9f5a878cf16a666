import { h, setText } from "../lib/dom.js";
import { canFinish, isWon } from "../rules/moves.js";
import { locate } from "../rules/position.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { Autoplay } from "./autoplay.js";
import { BoardView } from "./board-view.js";
import { celebrate } from "./celebration.js";
import { Hand } from "./hand.js";
import { KeyboardInput } from "./keyboard.js";
import { PointerInput } from "./pointer.js";
import { describeMove, describeTops } from "./speech.js";

const MESSAGE_MS = 4000;

/** A player's own cards, with every way of moving them. */
export class PlayArea {
  #message = h("p", { class: "message", role: "status" });
  #messageTimer = 0;
  #finish = button("Finish the game", () => this.hand.play("FINISH"), "gold finish");
  /** @type {string[]} */
  #spokenTops = [];
  #view;
  #pointer;
  #keyboard;
  #autoplay;
  #session;

  /** @param {import("../play/session.js").Session} session
   * @param {Record<string, () => unknown>} shortcuts */
  constructor(session, shortcuts) {
    this.#session = session;
    const view = new BoardView(session.seat.position, { mayScroll: true });
    const hand = new Hand(session.seat, view, (text) => this.say(text));
    const undo = () => hand.play("U");
    const finish = () => hand.play("FINISH");
    this.#view = view;
    this.hand = hand;
    this.#pointer = new PointerInput(view, hand);
    this.#keyboard = new KeyboardInput(view, hand, { ...shortcuts, u: undo, z: undo, a: finish });
    this.#autoplay = new Autoplay(
      session.seat,
      hand,
      () => this.#pointer.busy || this.#keyboard.busy,
    );
    view.onDrawn = () => this.#keyboard.refresh();
    hand.onPlayed = (move) => this.#autoplay.notice(move);
    this.element = h(
      "section",
      {
        class: `play-area ${view.position.game.family}`,
        "aria-label": "Cards. Press question mark for the keys.",
      },
      view.element,
      h("div", "prompts", this.#message, this.#finish),
    );
  }

  draw() {
    const view = this.#view;
    const { position } = this.#session.seat;
    const before = view.position;
    const justWon = isWon(position) && !isWon(before) && before.base !== "";
    if (position !== before) {
      this.#pointer.cancel();
      this.#keyboard.putBack();
      this.#markHint(null);
    }
    view.show(position, { cascade: justWon });
    if (justWon) celebrate(view);
    this.#autoplay.consider();
    const tops = describeTops(position);
    for (const top of tops) if (top && !this.#spokenTops.includes(top)) announce(top);
    this.#spokenTops = tops;
  }

  /** Takes moves for as long as the server would. */
  enable() {
    const { playing, seat } = this.#session;
    this.hand.active = playing && seat.dealt && !isWon(seat.position);
    this.#finish.hidden = !this.hand.active || !canFinish(seat.position);
    this.element.classList.toggle("active", this.hand.active);
    this.element.classList.toggle("saving", seat.unacknowledged.length > 0);
    if (!this.hand.active) this.#pointer.cancel();
  }

  undoAll() {
    this.#autoplay.notice("U");
    this.#session.seat.undoAll();
    this.say("Back to the deal. The clock is still running.");
  }

  /** @param {{move: string | null, reason: string}} hint */
  showHint({ move, reason }) {
    this.#markHint(move);
    if (move) announce(`Hint: ${describeMove(move)}`);
    this.say(move ? reason : `Dead end. ${reason}`, { lasting: true });
  }

  /** @param {string} text @param {{lasting?: boolean}} [options] until the next move */
  say(text, { lasting = false } = {}) {
    setText(this.#message, text);
    clearTimeout(this.#messageTimer);
    if (text && !lasting) this.#messageTimer = setTimeout(() => this.say(""), MESSAGE_MS);
  }

  /** @param {string | null} move */
  #markHint(move) {
    const { position } = this.#view;
    const [code, target] = move?.split("-") ?? [];
    const grip = target ? locate(position, code) : null;
    const cards = grip ? position.piles[grip.pile].slice(grip.index) : [];
    this.#view.mark("hinted", cards, move === "S" ? "stock" : undefined);
    this.#view.mark("hinted-place", [], target === "F" ? code[1] : target);
  }
}
