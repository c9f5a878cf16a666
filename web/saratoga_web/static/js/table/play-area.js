import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isWon } from "../rules/moves.js";
import { announce } from "../ui/notices.js";
import { thumbSide } from "../ui/settings.js";
import { Autoplay } from "./autoplay.js";
import { BoardView } from "./board-view.js";
import { celebrate } from "./celebration.js";
import { Controller } from "./controller.js";
import { Hand } from "./hand.js";
import { openKeyHelp } from "./key-help.js";
import { KeyboardInput } from "./keyboard.js";
import { PointerInput } from "./pointer.js";

const MESSAGE_MS = 4000;
const MESSAGE_NEEDS_PX = 90;

/** A player's own cards, with every way of moving them. */
export class PlayArea {
  #message = h("div", { class: "message", role: "status" });
  #messageTimer = 0;
  #lifetime = new AbortController();
  /** @type {Map<Fact[0], string>} */
  #spoken = new Map();
  #view;
  #hand;
  #pointer;
  #keyboard;
  #autoplay;
  #game;

  /**
   * @param {import("./controller.js").Playable} game
   * @param {{shortcuts?: Record<string, () => unknown>, autoplay?: boolean}} [options]
   */
  constructor(game, { shortcuts = {}, autoplay = true } = {}) {
    const { signal } = this.#lifetime;
    const view = new BoardView(game.position, { mayScroll: true, thumb: thumbSide() });
    const controller = new Controller(game, view, (text) => this.say(text));
    this.#game = game;
    this.#view = view;
    this.controller = controller;
    const undo = () => controller.play("U");
    const keys = {
      u: undo,
      z: undo,
      ...(game.position.rules.canFinish && { a: () => controller.play("FINISH") }),
      "?": () => openKeyHelp(game.position.rules),
      ...shortcuts,
    };
    this.#hand = new Hand(view, controller);
    this.#pointer = new PointerInput(view, controller, this.#hand, signal);
    this.#keyboard = new KeyboardInput(view, controller, this.#hand, keys, signal);
    const isHolding = () => this.#pointer.busy || this.#hand.held !== null;
    this.#autoplay = autoplay ? new Autoplay(game, controller, isHolding) : null;
    controller.onPlayed = (move) => this.#autoplay?.notice(move);
    const attributes = {
      class: "play-area",
      "aria-label": t("Cards. Press question mark for the keys."),
    };
    this.element = h("section", attributes, view.element, this.#message);
    view.onDrawn = () => {
      this.#keyboard.refresh();
      this.#placeMessage();
    };
    const followSettings = () => {
      view.options.thumb = thumbSide();
      this.draw();
    };
    addEventListener("settingschange", followSettings, { signal });
  }

  draw() {
    const view = this.#view;
    const { position } = this.#game;
    const before = view.position;
    const justWon = isWon(position) && !isWon(before) && before.base !== "";
    if (position !== before) {
      this.#pointer.cancel();
      this.#hand.putBack();
      this.controller.choose(null);
      this.suggest(null);
    }
    view.show(position, { cascade: justWon });
    if (justWon) celebrate(view);
    this.#autoplay?.consider();
    const facts = position.base ? position.rules.news(position) : [];
    const news = facts.filter(([subject, words]) => this.#spoken.get(subject) !== words);
    if (news.length) announce(news.map(([, words]) => words).join(" "));
    this.#spoken = new Map(facts);
  }

  /** @param {boolean} active whether to take moves */
  enable(active) {
    const wakes = active && !this.controller.active;
    this.controller.active = active;
    this.element.classList.toggle("active", active);
    if (wakes) this.#autoplay?.consider();
    if (active) return;
    this.controller.choose(null);
    this.#pointer.cancel();
    this.#hand.putBack();
  }

  /** Until the next move, as after an undo. */
  pauseAutoplay() {
    this.#autoplay?.notice("U");
  }

  /** Outlines a move, and has a tap on its cards play it. @param {string | null} move */
  suggest(move) {
    this.controller.suggested = move;
    this.#view.showMove(move);
    // Translators: {move} is a whole sentence.
    if (move) announce(t("Hint: {move}", { move: this.#game.position.rules.describeMove(move) }));
  }

  /** @param {Child} words @param {{lasting?: boolean}} [options] until the next move */
  say(words, { lasting = false } = {}) {
    update(this.#message, words);
    clearTimeout(this.#messageTimer);
    if (words && !lasting) this.#messageTimer = setTimeout(() => this.say(""), MESSAGE_MS);
  }

  /** Words go under the columns, or if those leave no room, off the felt. */
  #placeMessage() {
    const { extents, floor, height } = this.#view.layout;
    const ends = Object.values(extents).map((box) => (box.y < floor ? box.y + box.height : 0));
    this.element.style.setProperty("--bottom-row", `${height - floor}px`);
    this.#message.classList.toggle("high", floor - Math.max(...ends) < MESSAGE_NEEDS_PX);
  }

  dispose() {
    this.enable(false);
    this.#lifetime.abort();
    this.#view.dispose();
  }
}
