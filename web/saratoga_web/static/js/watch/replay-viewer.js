import { h, setText } from "../lib/dom.js";
import { forSharing } from "../lib/language.js";
import { t } from "../lib/words.js";
import { publicUrl } from "../net/api.js";
import { actions, button, chooser, linkButton } from "../ui/controls.js";
import { inOrder, mySeat, raceCaption } from "../ui/race-words.js";
import { motionAllowed } from "../ui/settings.js";
import { copy } from "../ui/share.js";
import { isCrowd } from "./board-grid.js";
import { MoveList } from "./move-list.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

// Translators: the keys that work in a replay. Space, Home and End are keys.
const KEYS = t("← → step · Space plays · Home and End jump");

/** @typedef {import("./recording.js").Recording} Recording */

/** Recorded games on the stage. `?player=ID&move=N` opens it at that position. */
export class ReplayViewer {
  #commentary = h("p", { class: "commentary", role: "status" });
  #moves = new MoveList((made) => this.#transport.goTo(made));
  #race;
  #what;
  #recordings;
  #links;
  #bare;
  #transport;

  /**
   * @param {Race} race @param {Rules} rules @param {string} what
   * @param {Recording[]} recordings in seat order
   * @param {(followed: Runner) => Child} links
   * @param {{bare?: boolean}} [options] `bare` offers only those links, for a deal that is secret
   */
  constructor(race, rules, what, recordings, links, { bare = false } = {}) {
    this.#bare = bare;
    this.#race = race;
    this.#what = what;
    this.#recordings = recordings;
    this.#links = links;
    const query = new URLSearchParams(location.search);
    const followed =
      this.#find(query.get("player")) ?? this.#find(mySeat(race)?.id) ?? this.#find(this.#winner);
    const transport = new Transport(recordings, /** @type {Recording} */ (followed));
    this.#transport = transport;
    const stage = new Stage(rules, () => this.#scene(), {
      controls: transport.element,
      panel: this.#movesPanel(),
    });
    transport.onChange = () => stage.redraw();
    const move = query.get("move") ?? "";
    if (/^\d+$/.test(move)) transport.goTo(Math.min(Number(move), transport.followed.log.length));
    else if (motionAllowed()) transport.play();
  }

  get #winner() {
    return inOrder(this.#recordings.map(({ runner }) => runner))[0].id;
  }

  /** @param {string | null | undefined} id */
  #find(id) {
    return this.#recordings.find(({ runner }) => runner.id === id);
  }

  #movesPanel() {
    const runners = inOrder(this.#recordings.map(({ runner }) => runner));
    /** @param {Runner} runner */
    const label = ({ id, name, tag }) =>
      runners.some((other) => other.id !== id && other.name === name) ? `${name} #${tag}` : name;
    const names = Object.fromEntries(runners.map((runner) => [runner.id, label(runner)]));
    // Translators: labels a menu of the players' names.
    const whose = chooser(t("Moves of"), names, this.#transport.followed.runner.id, (id) =>
      this.#transport.follow(/** @type {Recording} */ (this.#find(id))),
    );
    whose.querySelector("select")?.setAttribute("translate", "no");
    return h(
      "section",
      { class: "moves-box", "aria-label": t("Moves") },
      runners.length > 1 && whose,
      this.#commentary,
      this.#moves.element,
      h("p", "key-help muted", KEYS),
    );
  }

  /** @returns {import("./stage.js").Scene} */
  #scene() {
    const { at, made, length, followed } = this.#transport;
    const { id, game, deal } = this.#race;
    /** @param {Recording} recording */
    const madeBy = (recording) => (recording === followed ? made : recording.movesBy(at));
    const isOver = at >= length && made === followed.log.length;
    const runners = this.#recordings.map((each) => each.runnerAt(at, madeBy(each), isOver));
    const featured = isCrowd(runners)
      ? [followed.runner.id, this.#winner, mySeat(this.#race)?.id ?? this.#winner]
      : runners.map((runner) => runner.id);
    const { log, rules } = followed;
    const latest =
      made &&
      t("Move {number} of {total}: {move}", {
        number: made,
        total: log.length,
        move: rules.describeMove(log[made - 1][1]),
      });
    // A screen reader speaks each step, but could not keep up with a replay that is playing.
    this.#commentary.setAttribute("aria-live", this.#transport.playing ? "off" : "polite");
    // Translators: the position before the first move.
    setText(this.#commentary, latest || t("The deal."));
    this.#moves.draw(followed, made);
    return {
      runners,
      featured,
      boardOf: (player) => {
        const recording = this.#find(player);
        return recording?.positionAfter(madeBy(recording));
      },
      pointsOf: (player) => this.#find(player)?.points ?? [],
      elapsedMs: at,
      spanMs: length,
      caption: [h("strong", "", this.#what), ` · ${raceCaption(this.#race)}`],
      extras: actions(
        !this.#bare && linkButton(t("Play this deal"), `/play/${game}/${deal}`, "gold"),
        this.#links(followed.runner),
        !this.#bare && button(t("Copy a link to this position"), () => this.#copyPosition()),
        !this.#bare && linkButton(t("Results"), `/r/${id}`),
      ),
    };
  }

  #copyPosition() {
    const { followed, made } = this.#transport;
    const url = publicUrl(`${location.pathname}?player=${followed.runner.id}&move=${made}`);
    return copy(forSharing(url), t("Link copied. It opens at this position."));
  }
}
