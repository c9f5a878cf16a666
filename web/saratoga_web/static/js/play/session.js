import { tab } from "../lib/storage.js";
import { RaceSocket } from "../net/socket.js";
import { GAMES } from "../rules/games.js";
import { boardHome } from "../rules/position.js";
import { Seat } from "./seat.js";
import { Tally } from "./tally.js";

const REPEAT_WISHES_MS = 1000;

/**
 * @typedef {object} SessionListener
 * @property {() => void} onRace the race, an opponent's count or the connection has changed
 * @property {() => void} onBoard
 * @property {(hint: {move: string | null, reason: string}) => void} onHint
 * @property {(reason: string) => void} onRefusal
 * @property {(refusal: Refusal) => void} onEnd
 */

/** A player's presence in one race: the socket, their seat, and what they have asked for. */
export class Session {
  /** Null until the first connection has succeeded or failed. @type {boolean | null} */
  online = null;
  #tally = new Tally();
  #wantsToStart;
  #wantsHint = false;
  /** @type {((value?: unknown) => void) | null} */
  #onResigned = null;
  #repeater;
  #socket;
  #playerId;
  #listener;

  /** @param {Race} race @param {Identity} player @param {SessionListener} listener */
  constructor(race, player, listener) {
    this.race = race;
    this.#playerId = player.id;
    this.#listener = listener;
    const needsNoLobby = race.kind === "match" || (race.seats === 1 && race.kind !== "daily");
    this.#wantsToStart = needsNoLobby || tab.get("ready") === race.id;
    this.seat = new Seat(GAMES[race.game], {
      send: (message) => this.send(message),
      onChange: () => listener.onBoard(),
      onRefusal: (reason) => listener.onRefusal(reason),
    });
    this.#socket = new RaceSocket(
      race.id,
      { type: "join", token: player.token },
      {
        onMessage: (message) => this.#receive(message),
        onLink: (online) => this.#link(online),
        onEnd: (refusal) => {
          clearInterval(this.#repeater);
          listener.onEnd(refusal);
        },
      },
    );
    // Being ready and resigning may be said twice, and a busy server may have turned them away.
    this.#repeater = setInterval(() => this.#sendWishes(), REPEAT_WISHES_MS);
    addEventListener("pagehide", () => {
      tab.set("unsent", { race: race.id, moves: this.seat.unacknowledged });
    });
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

  askForHint() {
    this.#wantsHint = true;
    this.#sendWishes();
  }

  /** Resolves once the server agrees that this player has stopped. */
  async resign() {
    if (!this.playing) return;
    await new Promise((resolve) => {
      this.#onResigned = resolve;
      this.#sendWishes();
    });
  }

  /** Gives up a seat before the start. */
  leave() {
    clearInterval(this.#repeater);
    return this.#socket.leaveWith({ type: "resign" });
  }

  /** @param {boolean} online */
  #link(online) {
    this.online = online;
    if (online) return this.#tally.forget();
    this.seat.unlink();
    this.#listener.onRace();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "race") {
      this.race = message.race;
      this.#listener.onRace();
      if (!this.playing) this.#onResigned?.();
      this.#sendWishes();
    } else if (message.type === "board" && message.player === this.#playerId) {
      this.#takeBoard(message.seq, message.board);
    } else if (message.type === "progress") {
      if (this.#tally.note(message.player, message.seq, message.home)) this.#listener.onRace();
    } else if (message.type === "hint") {
      if (message.seq === this.seat.seq) this.#listener.onHint(message);
    } else if (message.type === "error") {
      if (typeof message.seq === "number") this.seat.refuse({ ...message, seq: message.seq });
      else this.#listener.onRefusal(message.message);
    }
  }

  /** @param {number} seq @param {Board} board */
  #takeBoard(seq, board) {
    const unsent = !this.seat.dealt && tab.get("unsent");
    this.#tally.note(this.#playerId, seq, boardHome(board));
    this.seat.acknowledge(seq, board);
    if (unsent?.race === this.race.id && this.playing) this.seat.resume(unsent.moves);
    this.#sendWishes();
  }

  #sendWishes() {
    if (this.race.state === "waiting" && this.#wantsToStart && !this.me?.ready) {
      this.send({ type: "ready" });
    }
    // A hint is for the position on show, and a resignation should count every card sent home.
    if (!this.playing || this.seat.unacknowledged.length) return;
    if (this.#wantsHint) this.#wantsHint = !this.send({ type: "hint" });
    if (this.#onResigned) this.send({ type: "resign" });
  }
}
