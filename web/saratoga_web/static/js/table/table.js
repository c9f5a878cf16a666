import { icon } from "../art/icons.js";
import { h, setText, update } from "../lib/dom.js";
import { headline, Results } from "../play/results.js";
import { isWon } from "../rules/moves.js";
import { button, iconButton } from "../ui/controls.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { brand } from "../ui/masthead.js";
import { announce } from "../ui/notices.js";
import { mount } from "../ui/page.js";
import { dealWarning, isPractice, raceCaption } from "../ui/race-words.js";
import { standings } from "../ui/standings.js";
import { dealAgain, giveUp, openKeyHelp, openMenu } from "./menu.js";
import { PlayArea } from "./play-area.js";
import { Readouts } from "./readouts.js";

const SHEET_IGNORES_TAPS_MS = 600;
const ASSISTED = `With a hint, today’s result is marked “assisted” for good, and ranks below every
  win without one.`;

/** @param {import("../art/icons.js").IconName} name @param {string} label
 * @param {() => unknown} action */
const tool = (name, label, action, disabled = false) =>
  button([icon(name), h("span", "", label)], action, "tool", { disabled });

/** The screen on which a race is played: the cards, and everything around them. */
export class Table {
  #caption = h("p", "caption");
  #rivals = h("div", { class: "rivals", role: "group", "aria-label": "Progress", tabindex: 0 });
  #tools = h("div", "tools");
  #connection = h("p", { class: "connection", role: "status" });
  #results = new Results();
  #sheet = h("section", {
    class: "panel sheet",
    "aria-label": "Result",
    tabindex: -1,
    hidden: true,
  });
  #ended = false;
  #readouts;
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#readouts = new Readouts(session);
    this.area = new PlayArea(session, { h: () => this.#askForHint(), "?": openKeyHelp });
    const close = iconButton("close", "Look at the table", () => this.#showSheet(false));
    this.#sheet.append(close, this.#results.element);
    this.area.element.append(this.#readouts.countdown, this.#connection, this.#sheet);
    const { title } = session.seat.position.game;
    const head = h(
      "header",
      "table-head",
      brand(),
      h("div", "", h("h1", "", title), this.#caption),
    );
    const parts = [head, this.#readouts.element, this.#rivals, this.area.element, this.#tools];
    mount("table", title, h("div", "table felt", parts));
    this.area.say(dealWarning(session.race), { lasting: true });
    this.drawBoard();
  }

  drawBoard() {
    this.area.draw();
    this.drawRace();
  }

  drawRace() {
    const { race, players, me, seat, online } = this.#session;
    const warning = dealWarning(race) && h("strong", "", dealWarning(race));
    update(this.#caption, raceCaption(race), me?.assisted && race.ranked && " · assisted", warning);
    this.#readouts.draw();
    this.area.enable();
    update(this.#tools, this.#toolset());
    this.#rivals.hidden = players.length < 2;
    update(this.#rivals, standings(players, { me: me?.id }));
    const waiting = seat.stalled ? "The server is catching up. Keep playing." : "";
    setText(this.#connection, online ? waiting : "Reconnecting…");
    if (!me || me.status === "playing") return;
    this.#results.draw({ ...race, players });
    if (this.#ended) return;
    this.#ended = true;
    closeDialogs();
    announce(headline(race, me));
    this.#showSheet(true);
    // It opens where a finger was playing, and the next tap was meant for the cards.
    this.#sheet.classList.add("arriving");
    setTimeout(() => this.#sheet.classList.remove("arriving"), SHEET_IGNORES_TAPS_MS);
  }

  #toolset() {
    const session = this.#session;
    const { race, seat, me } = session;
    const idle = !session.playing || isWon(seat.position);
    return [
      tool("undo", "Undo", () => this.area.hand.play("U"), idle || !seat.position.canUndo),
      race.hints && tool("hint", "Hint", () => this.#askForHint(), idle),
      isPractice(race) && tool("cards", "New deal", () => dealAgain(session)),
      me?.status === "playing"
        ? tool("flag", "I’m stuck", () => giveUp(session), idle)
        : tool("trophy", "Result", () => this.#showSheet(true)),
      tool("more", "Menu", () => openMenu(session, () => this.area.undoAll())),
    ];
  }

  async #askForHint() {
    const { race, me, playing } = this.#session;
    if (!playing) return;
    if (!race.hints) return this.area.say("Hints are off in this race.");
    const costsRank = race.ranked && !me?.assisted;
    if (costsRank && !(await confirmed("Take a hint?", ASSISTED, "Show the hint"))) return;
    this.#session.askForHint();
  }

  /** @param {boolean} shown */
  #showSheet(shown) {
    this.#sheet.hidden = !shown;
    if (shown) this.#sheet.focus({ preventScroll: true });
  }
}
