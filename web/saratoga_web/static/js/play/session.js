import { policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { serverWords } from "../net/server-words.js";
import { Reactions } from "../reactions/reactions.js";
import { boardHome, cardsHome } from "../rules/position.js";
import { followNames } from "../ui/names.js";
import { patched, worded } from "./messages.js";
import { Pauses } from "./pauses.js";
import { Seat } from "./seat.js";
import { forgetSeat } from "./seat-memory.js";
import { Tally } from "./tally.js";
import { findUnsent, saveUnsent } from "./unsent.js";

const REPEAT_WISHES_MS = 1000;

/**
 * @typedef {object} SessionListener
 * @property {() => void} onRace the race, a count, a reaction or the connection has changed
 * @property {() => void} onBoard
 * @property {(hint: {move: string | null, reason: string}) => void} onHint
 * @property {(reason: string) => void} onRefusal
 * @property {(refusal: Refusal) => void} onEnd
 *
 * @typedef {Pick<import("../net/socket.js").RaceSocket, "send" | "now" | "close">} Socket
 * @typedef {import("../net/socket.js").SocketListener & {onLog: Seat["trust"]}} Listener
 * @typedef {(listener: Listener) => Socket} Connect
 */

/** A player's presence in one race: their seat, and what they have asked for. */
export class Session {
  /** Null until the first connection has succeeded or failed. @type {boolean | null} */
  online = null;
  /** Whether the socket looks open, but the server has stopped answering. */
  doubtful = false;
  #tally = new Tally();
  /** True for ready, false for not ready, null if the player has not said.
   * @type {boolean | null} */
  #wantsToStart;
  /** @type {((left: boolean) => void) | null} */
  #onLeft = null;
  #lifetime = new AbortController();
  #wantsHint = false;
  #awaitsHint = false;
  #resumed = false;
  /** @type {((resigned: boolean) => void) | null} */
  #onResigned = null;
  #repeater;
  #socket;
  #playerId;
  #listener;

  /**
   * @param {Race} race @param {Rules} rules @param {{id: string, tab?: string}} sitter
   * @param {Connect} connect @param {SessionListener} listener
   */
  constructor(race, rules, { id: player, tab: tabId }, connect, listener) {
    this.race = race;
    followNames(race.generated_names, race.players);
    this.#playerId = player;
    this.#listener = listener;
    this.#wantsToStart = policyOf(race).readyAtOnce || tab.get("ready") === race.id || null;
    /** @type {import("./seat.js").SeatListener} */
    const seatListener = {
      send: (message) => !this.pauses.pending && this.send(message),
      onChange: () => {
        const { unacknowledged: moves, position } = this.seat;
        const entry = { race: race.id, player, moves, home: cardsHome(position), tab: tabId };
        if (this.#resumed) saveUnsent(entry);
        listener.onBoard();
      },
      onRefusal: (reason) => listener.onRefusal(reason),
    };
    this.seat = new Seat(rules, seatListener, `${race.id} ${player}`);
    this.#socket = connect({
      onMessage: (message) => this.#receive(message),
      onLog: (log) => this.seat.trust(log),
      onLink: (online) => this.#link(online),
      onDoubt: (doubtful) => {
        this.doubtful = doubtful;
        listener.onRace();
      },
      onEnd: (refusal) => {
        this.close();
        if (this.leaving && refusal.code !== "replaced") this.#settleLeaving(true);
        else listener.onEnd({ ...refusal, message: serverWords(refusal.message, refusal) });
      },
    });
    // `ready` and `resign` are idempotent, and a busy server may refuse them, so they are repeated.
    this.#repeater = setInterval(() => this.#sendWishes(), REPEAT_WISHES_MS);
    const { signal } = this.#lifetime;
    this.reactions = new Reactions(this, () => listener.onRace(), signal);
    this.pauses = new Pauses(this, () => listener.onRace(), signal);
    document.addEventListener("visibilitychange", () => this.#sendWishes(), { signal });
  }

  get closed() {
    return this.#lifetime.signal.aborted;
  }

  /** Whether the player has asked to leave, and the server has yet to agree. */
  get leaving() {
    return this.#onLeft !== null;
  }

  get players() {
    return this.#tally.applyTo(this.race.players);
  }

  get me() {
    return this.players.find((player) => player.id === this.#playerId);
  }

  get playing() {
    return this.race.state === "running" && this.me?.status === "playing";
  }

  /** Whether the limit has passed, though the server may not have been heard to say so. */
  get outOfTime() {
    return this.pauses.now() >= (this.race.ends_at ?? Infinity);
  }

  /** Whether something that only the server can do is worth asking for. */
  get reachable() {
    return Boolean(this.online) && !this.doubtful;
  }

  now() {
    return this.#socket.now();
  }

  /** @param {object} message */
  send(message) {
    return this.#socket.send(message);
  }

  ready() {
    this.#wantsToStart = true;
    this.#sendWishes();
  }

  unready() {
    this.#wantsToStart = false;
    tab.set("ready", null);
    this.#sendWishes();
  }

  askForHint() {
    this.#wantsHint = this.#awaitsHint = true;
    this.#sendWishes();
  }

  /** Resolves to true once the server agrees that this player has stopped. If the line drops
   * first it resolves to false, and the game is not given up behind the player's back later.
   * @returns {Promise<boolean>} */
  async resign() {
    if (!this.playing || !this.online) return !this.playing;
    return new Promise((resolve) => {
      this.#onResigned = resolve;
      this.#sendWishes();
    });
  }

  /** Gives up a seat before the start, as soon as there is a connection. Resolves to false if a
   * ranked race has started by then, which is not given up behind the player's back.
   * @returns {Promise<boolean>} */
  leave() {
    forgetSeat(this.race.id);
    return new Promise((resolve) => {
      this.#onLeft = resolve;
      this.#sendWishes();
      this.#listener.onRace();
    });
  }

  /** Hangs up, and keeps the seat. */
  close() {
    clearInterval(this.#repeater);
    this.#lifetime.abort();
    this.seat.close();
    this.#socket.close();
  }

  /** @param {boolean} online */
  #link(online) {
    this.online = online;
    if (online) return this.#tally.forget();
    this.seat.unlink();
    this.#settleResignation(false);
    if (this.#awaitsHint) this.#listener.onRefusal(t("The line dropped before the hint came."));
    this.#wantsHint = this.#awaitsHint = false;
    this.#listener.onRace();
  }

  /** @param {boolean} resigned */
  #settleResignation(resigned) {
    this.#onResigned?.(resigned);
    this.#onResigned = null;
  }

  /** @param {boolean} left */
  #settleLeaving(left) {
    if (left) this.close();
    this.#onLeft?.(left);
    this.#onLeft = null;
  }

  /** @param {ServerMessage} sent */
  #receive(sent) {
    const message = worded(sent);
    if (message.type === "race" || message.type === "patch") {
      this.race = message.type === "race" ? message.race : patched(this.race, message);
      followNames(this.race.generated_names, this.race.players);
      if (this.leaving && this.me?.status !== "playing") return this.#settleLeaving(true);
      if (this.leaving && this.playing && this.race.ranked) this.#settleLeaving(false);
      this.seat.learnDeal(this.race.deal);
      if (this.pauses.pending) {
        this.pauses.follow();
        this.seat.flush();
      }
      this.#listener.onRace();
      if (!this.playing) this.#settleResignation(true);
      this.#sendWishes();
    } else if (message.type === "board" && message.player === this.#playerId) {
      this.#tally.note(this.#playerId, message.seq, boardHome(message.board), message.percent);
      this.#takeBoard(message.seq, message.board);
    } else if (message.type === "progress") {
      const { player, seq, home, percent } = message;
      if (this.#tally.note(player, seq, home, percent)) this.#listener.onRace();
    } else if (message.type === "reaction") {
      this.reactions.receive(message);
    } else if (message.type === "hint") {
      this.#awaitsHint = false;
      if (message.seq === this.seat.seq) this.#listener.onHint(message);
    } else if (message.type === "error") {
      if (typeof message.seq === "number") this.seat.refuse({ ...message, seq: message.seq });
      else {
        this.#awaitsHint = false;
        this.#listener.onRefusal(message.message);
      }
    }
  }

  /** @param {number} seq @param {Board} board */
  #takeBoard(seq, board) {
    const unsent = this.#resumed ? null : findUnsent(this.race.id, this.#playerId);
    this.#resumed = true;
    this.seat.acknowledge(seq, board);
    if (unsent) this.seat.resume(unsent.moves);
    this.#sendWishes();
  }

  /** Whether to be ready, or null for no change. A hidden tab never says that it is ready. */
  get #readiness() {
    // A quick match's opponent may come at any time, so the page is ready only once it shows them.
    if (policyOf(this.race).waitingRoom === "queue") {
      return !document.hidden && this.race.players.length === this.race.seats;
    }
    return this.#wantsToStart && document.hidden ? null : this.#wantsToStart;
  }

  #sendWishes() {
    if (this.leaving) return void this.send({ type: "resign" });
    const ready = this.race.state === "waiting" ? this.#readiness : null;
    if (ready !== null && ready !== this.me?.ready)
      this.send({ type: ready ? "ready" : "unready" });
    this.pauses.send();
    // Hints and resignations wait for unacknowledged moves, to apply to the latest position.
    if (!this.playing || this.pauses.pending || this.seat.unacknowledged.length) return;
    if (this.#wantsHint && !this.pauses.paused) this.#wantsHint = !this.send({ type: "hint" });
    if (this.#onResigned) this.send({ type: "resign" });
  }
}
