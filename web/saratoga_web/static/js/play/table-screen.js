import { h, setText, update } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { isOnDevice, policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { bubble } from "../reactions/bar.js";
import { isWon } from "../rules/moves.js";
import { tableFrame } from "../table/frame.js";
import { PlayArea } from "../table/play-area.js";
import { openSheet, resultSheet, showSheet } from "../table/sheet.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { announce } from "../ui/notices.js";
import { gradeOf, raceKind } from "../ui/race-words.js";
import { standings } from "../ui/standings.js";
import { ClockNews } from "./clock-news.js";
import { DeadEnds } from "./dead-end.js";
import { headline } from "./outcome.js";
import { pauseScreen } from "./pause-screen.js";
import { lastingNotes, raceNotes } from "./race-notes.js";
import { Readouts } from "./readouts.js";
import { holdLinksOffline, undosToStart } from "./table-menu.js";
import { toolset } from "./table-tools.js";

const ASSISTED = t(`With a hint, today’s result is marked “assisted” for good, and ranks below every
  win without one.`);
const UNDO_OFFLINE = t("That goes back to before this page was opened, so it needs a connection.");

/** @param {Race} race */
const hintsCostRank = ({ ranked, relaxed }) => ranked && !relaxed;

/** What the result sheet holds. @typedef {{element: Node, draw: (race: Race) => void}} ResultView */

/** The screen on which a race is played: the cards, and everything around them. */
export class TableScreen {
  #caption = h("p", "caption");
  #rivals = h("div", { class: "rivals", role: "group", "aria-label": t("Progress"), tabindex: 0 });
  #notes = h("div", { class: "notes", role: "status" });
  #tools = h("div", "tools");
  #connection = h("p", { class: "connection", role: "status" });
  #lateMoves = h("div");
  #ended = false;
  #hinted = false;
  #noted = "";
  #lifetime = new AbortController();
  #clockNews;
  #deadEnds;
  #drawPause;
  #sheet;
  #results;
  #readouts;
  #session;

  /** @param {import("./session.js").Session} session @param {ResultView} results */
  constructor(session, results) {
    const { seat } = session;
    this.#session = session;
    this.#results = results;
    this.#clockNews = new ClockNews(session);
    this.#readouts = new Readouts(session, () => this.drawRace());
    /** @type {import("../table/controller.js").Playable} */
    const game = {
      get position() {
        return seat.position;
      },
      play: (move) => (move === "U" && this.#cannotUndo(1) ? UNDO_OFFLINE : seat.play(move)),
    };
    this.area = new PlayArea(game, {
      shortcuts: {
        h: () => this.#askForHint(),
        ...(session.race.pausable && { p: () => session.pauses.toggle() }),
      },
    });
    this.#drawPause = pauseScreen(session, this.area.element);
    this.#deadEnds = new DeadEnds(session, this.area, {
      some: (count) => this.#undo(count),
      toStart: () => this.#undoToStart(),
    });
    holdLinksOffline(session, this.#lifetime.signal);
    this.#sheet = resultSheet(results.element, this.#lateMoves);
    this.area.element.append(this.#readouts.countdown, this.#sheet);
    const parts = [
      this.#connection,
      this.#readouts.element,
      this.#rivals,
      this.#notes,
      this.area.element,
      this.#tools,
    ];
    this.element = tableFrame(seat.position.rules.title, this.#caption, parts);
  }

  dispose() {
    this.#lifetime.abort();
    this.#readouts.dispose();
    this.area.dispose();
    this.element.remove();
  }

  /** @returns {void} */
  drawBoard() {
    // Drawing announces cards too.
    if (!this.#session.pauses.paused) this.area.draw();
    this.drawRace();
    if (this.#active) this.#deadEnds.examine();
  }

  drawRace() {
    const resumed = this.#drawPause();
    if (resumed) return this.drawBoard();
    const { race, players, me, seat } = this.#session;
    const number = race.deal !== null && [" · ", h("span", "deal-number", `#${race.deal}`)];
    // Translators: said of a game in which a hint was taken.
    const assisted = me?.assisted && hintsCostRank(race) && [" · ", t("assisted")];
    const handicap = me?.handicap && [
      " · ",
      t("{percent} of your time counts", { percent: percent(me.handicap) }),
    ];
    update(this.#caption, raceKind(race), number, gradeOf(race), assisted, handicap);
    this.#readouts.draw();
    const countdown = this.#active && this.#clockNews.winner();
    if (countdown) this.area.say(countdown);
    this.area.enable(this.#active);
    this.area.element.classList.toggle("saving", seat.unacknowledged.length > 0);
    update(
      this.#tools,
      toolset(this.#session, !this.#active, {
        play: (move) => this.area.controller.play(move),
        hint: () => this.#askForHint(),
        undoToStart: () => this.#undoToStart(),
        showResult: () => showSheet(this.#sheet),
      }),
    );
    this.#drawNotes();
    this.#rivals.hidden = players.length < 2;
    /** @param {Runner} runner */
    const extra = ({ id }) => bubble(this.#session, id);
    update(this.#rivals, standings(players, race, { me: me?.id, extra }));
    setText(this.#connection, this.#connectionInWords());
    if (me && me.status !== "playing") this.#drawResult({ ...race, players }, me);
    else if (this.#ended) this.#withdrawResult();
  }

  /** @param {{move: string | null, reason: string}} hint */
  showHint({ move, reason }) {
    const { race } = this.#session;
    if (this.#session.pauses.paused) return this.area.say("");
    this.area.suggest(move);
    if (!move) return this.#deadEnds.show(reason);
    const costsRecord = policyOf(race).bestTimes && !race.rehearsal && !this.#hinted;
    this.#hinted = true;
    const price = race.relaxed
      ? t("Hints cost you no points in this round.")
      : t("A game with a hint sets no best time.");
    const cost = costsRecord && h("small", "", price);
    this.area.say([h("p", "", reason), cost], { lasting: true });
  }

  /** Moves are taken for as long as the server would take them. */
  get #active() {
    const { playing, outOfTime, pauses, seat } = this.#session;
    return playing && !outOfTime && !pauses.paused && seat.dealt && !isWon(seat.position);
  }

  /** Draws the lasting notes. The cards must not shift under a finger, so a removed note keeps its
   * space, and race news is laid over the progress bars. */
  #drawNotes() {
    const { playing } = this.#session;
    const notes = lastingNotes(this.#session);
    if (notes.join() !== this.#noted) {
      this.#noted = notes.join();
      this.#notes.style.setProperty("--room", `${this.#notes.getBoundingClientRect().height}px`);
    }
    const news = [...raceNotes(this.#session), playing && this.#clockNews.added()].filter(Boolean);
    /** @param {Child} words */
    const paragraph = (words) => words && h("p", "", words);
    update(
      this.#notes,
      notes.map(paragraph),
      news.length > 0 && h("div", "news", news.map(paragraph)),
    );
  }

  #connectionInWords() {
    const { online, doubtful, seat } = this.#session;
    const count = seat.unacknowledged.length;
    const kept = count
      ? ` ${t("{count, plural, one {# move} other {# moves}} to send.", { count })}`
      : "";
    if (!online) return t("Reconnecting…") + kept;
    if (doubtful) return t("No answer…") + kept;
    return seat.stalled ? t("The server is catching up. Keep playing.") : "";
  }

  /** @param {Race} race @param {Player} me */
  #drawResult(race, me) {
    const { lateMoves } = this.#session.seat;
    const late = t(
      `{lateMoves, plural, one {# move} other {# moves}} reached the server after your game had
      ended, and did not count.`,
      { lateMoves },
    );
    update(this.#lateMoves, lateMoves > 0 && h("p", "warning", late));
    this.#results.draw(race);
    if (this.#ended) return;
    this.#ended = true;
    closeDialogs();
    this.area.say("");
    announce(headline(race, me));
    openSheet(this.#sheet);
  }

  /** The server has lost the end of the game, which is about to be sent or played again. */
  #withdrawResult() {
    this.#ended = false;
    this.#sheet.hidden = true;
  }

  /** @param {number} count */
  #cannotUndo(count) {
    return !this.#session.reachable && this.#session.seat.undoNeedsServer(count);
  }

  /** @param {number} count @param {string} [words] to say once it is done */
  #undo(count, words = "") {
    if (!this.#active) return;
    if (this.#cannotUndo(count)) return this.area.say(UNDO_OFFLINE);
    this.area.pauseAutoplay();
    this.area.say(words);
    this.#session.seat.undo(count);
  }

  #undoToStart() {
    this.#undo(undosToStart(this.#session), t("Back to the start. The clock is still running."));
  }

  async #askForHint() {
    const session = this.#session;
    const { race, me } = session;
    if (!this.#active) return;
    if (!race.hints) return this.area.say(t("Hints are off in this race."));
    if (isOnDevice(race))
      return this.area.say(t("Hints come from the server, so an offline game has none."));
    const costsRank = hintsCostRank(race) && !me?.assisted && session.reachable;
    if (costsRank && !(await confirmed(t("Take a hint?"), ASSISTED, t("Show the hint")))) return;
    if (!session.reachable)
      return this.area.say(t("A hint needs a connection. You can play on without one."));
    this.area.say(t("Thinking…"), { lasting: true });
    session.askForHint();
  }
}
