import { h } from "../lib/dom.js";
import { fetchRace, publicUrl, read, site } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { RaceSocket } from "../net/socket.js";
import { Tally } from "../play/tally.js";
import { GAMES } from "../rules/games.js";
import { boardHome } from "../rules/position.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { showFailure } from "../ui/page.js";
import { hasRoom, isReplayable, mySeat, raceCaption } from "../ui/race-words.js";
import { copy } from "../ui/share.js";
import { Stage } from "../watch/stage.js";

const TICK_MS = 500;

/** @param {string} id @param {{overlay?: boolean}} [options] */
export async function showWatch(id, { overlay = false } = {}) {
  const [race, { spectator_delay_ms }] = await Promise.all([fetchRace(id), site()]);
  new Broadcast(race, spectator_delay_ms, overlay);
}

/** A race as a spectator hears of it. */
class Broadcast {
  /** @type {Map<string, Board>} */
  #boards = new Map();
  /** @type {Map<string, ChartPoint[]>} */
  #points = new Map();
  #tally = new Tally();
  #audience = 0;
  #offline = false;
  #race;
  #delayMs;
  #overlay;
  #socket;
  #stage;

  /** @param {Race} race @param {number} delayMs @param {boolean} overlay */
  constructor(race, delayMs, overlay) {
    this.#race = race;
    this.#delayMs = delayMs;
    this.#overlay = overlay;
    this.#socket = new RaceSocket(
      race.id,
      { type: "watch" },
      {
        onMessage: (message) => this.#receive(message),
        onLink: (online) => this.#link(online),
        onEnd: ({ code, message }) => showFailure(new ApiError(code, message)),
      },
    );
    const { title } = GAMES[race.game];
    this.#stage = new Stage(race.game, () => this.#scene(), { title, overlay });
    setInterval(() => this.#stage.redraw(), TICK_MS);
  }

  /** @param {boolean} online */
  #link(online) {
    this.#offline = !online;
    if (!online) return;
    this.#tally.forget();
    this.#fetchChart();
  }

  /** Fills in what happened before this page was listening. */
  async #fetchChart() {
    /** @type {{players: {id: string, points: ChartPoint[]}[]} | null} */
    const stored = await read(`/api/races/${this.#race.id}/chart`).catch(() => null);
    for (const { id, points } of stored?.players ?? []) {
      const latest = points.at(-1)?.[0] ?? -1;
      const since = this.#race.state === "over" ? [] : (this.#points.get(id) ?? []);
      this.#points.set(id, [...points, ...since.filter(([ms]) => ms > latest)]);
    }
    this.#stage.redraw();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "race") {
      const justEnded = message.race.state === "over" && this.#race.state !== "over";
      this.#race = message.race;
      if (justEnded) this.#fetchChart();
      // A stream follows its players into the next round, with nobody there to press a button.
      if (this.#overlay && message.race.rematch)
        location.replace(`/overlay/${message.race.rematch}`);
    } else if (message.type === "audience") this.#audience = message.count;
    else if (message.type === "progress") this.#count(message.player, message.seq, message.home);
    else if (message.type === "board") {
      this.#boards.set(message.player, message.board);
      if (!this.#boardsRunLate) this.#count(message.player, message.seq, boardHome(message.board));
    }
    this.#stage.redraw();
  }

  get #boardsRunLate() {
    return this.#race.kind === "match" && this.#race.state === "running" && this.#delayMs > 0;
  }

  /** @param {string} player @param {number} seq @param {number} home */
  #count(player, seq, home) {
    if (!this.#tally.note(player, seq, home) || this.#race.state !== "running") return;
    const points = this.#points.get(player) ?? [];
    if (points.at(-1)?.[1] !== home) this.#points.set(player, [...points, [this.#elapsed(), home]]);
  }

  #elapsed() {
    const { state, starts_at: start, players } = this.#race;
    if (state !== "over") return start ? Math.max(0, this.#socket.now() - start) : 0;
    const lastChange = (/** @type {Player} */ { id, time_ms }) =>
      time_ms ?? this.#points.get(id)?.at(-1)?.[0] ?? 0;
    return Math.max(0, ...players.map(lastChange));
  }

  /** @returns {import("../watch/stage.js").Scene} */
  #scene() {
    const elapsedMs = this.#elapsed();
    const audience = this.#audience > 0 && h("span", "audience", ` · ${this.#audience} watching`);
    return {
      runners: this.#tally.applyTo(this.#race.players),
      boards: this.#boards,
      points: this.#points,
      elapsedMs,
      spanMs: elapsedMs,
      caption: [h("strong", "", this.#status()), ` · ${raceCaption(this.#race)}`, audience],
      extras: this.#links(),
    };
  }

  #status() {
    const { state, starts_at: start, players, seats } = this.#race;
    if (this.#offline) return "Reconnecting…";
    if (state === "waiting") return `Waiting to start, ${players.length} of ${seats} seated`;
    if (state === "over") return "Finished";
    if (this.#boardsRunLate) return `Live scores, boards ${this.#delayMs / 1000} s behind`;
    if (state === "running") return "Live";
    return `Starting in ${Math.max(1, Math.ceil(((start ?? 0) - this.#socket.now()) / 1000))}`;
  }

  #links() {
    const race = this.#race;
    const { id, state, rematch } = race;
    const me = mySeat(race);
    const copyOverlay = () =>
      copy(publicUrl(`/overlay/${id}`), "Link copied. Add it to your stream as a browser source.");
    return actions(
      state === "over" && linkButton(me ? "Results and rematch" : "Results", `/r/${id}`, "gold"),
      state !== "over" && me && linkButton("Back to my table", `/r/${id}`),
      hasRoom(race) && !me && linkButton("Take a seat", `/r/${id}`, "gold"),
      rematch && linkButton("Watch the next round", `/watch/${rematch}`),
      isReplayable(race) && linkButton("Replay", `/replay/${id}`),
      state !== "over" && button("Copy overlay link", copyOverlay),
    );
  }
}
