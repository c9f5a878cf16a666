import { t } from "../lib/words.js";
import { replay } from "../rules/deal.js";
import { rulesOf } from "../rules/games.js";
import { afterMove, isWon } from "../rules/moves.js";
import { cardsHome } from "../rules/position.js";
import { raceOf } from "./race-view.js";
import { sendWhenOnline } from "./send.js";
import { clockOf, ended, findGame, saveGame } from "./store.js";

/** @typedef {import("./store.js").StoredGame} StoredGame */

// The server takes no longer game.
const MAX_MOVES = 10_000;
// A browser that crashed did not pause its game.
const ABANDONED_AFTER_MS = 600_000;

/** Answers a session in the server's place, and keeps its game on this device. */
export class DeviceSocket {
  /** @type {ClientMessage[]} */
  #inbox = [];
  #lifetime = new AbortController();
  /** @type {StoredGame} */
  #game;
  #position;
  #listener;

  /** The tab that opens a game last has it.
   * @param {StoredGame} game @param {import("../play/session.js").Listener} listener */
  constructor(game, listener) {
    const moves = game.log.map(([, move]) => move);
    this.#position = replay(rulesOf(game.game), game.deal, moves)[moves.length];
    this.#listener = listener;
    this.#game = { ...game, tab: crypto.randomUUID() };
    if (!game.ended_at) {
      if (Date.now() > game.saved_at + ABANDONED_AFTER_MS) this.#pause(game.saved_at);
      saveGame(this.#game);
    }
    for (const event of ["storage", "identitychange"]) {
      addEventListener(event, () => this.#holdsGame(), { signal: this.#lifetime.signal });
    }
    queueMicrotask(() => {
      listener.onLink(true);
      this.#tell();
    });
  }

  now() {
    return Date.now();
  }

  /** @param {object} message */
  send(message) {
    // Answered together, so that a hundred undos are one write.
    const waiting = this.#inbox.push(/** @type {ClientMessage} */ (message));
    if (waiting === 1) queueMicrotask(() => this.#answer());
    return true;
  }

  close() {
    this.#lifetime.abort();
  }

  /** Ends the session if another tab has taken the game, or it has gone with its account. */
  #holdsGame() {
    const { id, tab, ended_at } = this.#game;
    if (ended_at || this.#lifetime.signal.aborted) return false;
    const stored = findGame(id);
    if (stored?.tab === tab && !stored?.ended_at) return true;
    this.#listener.onEnd(refusal(stored ? "replaced" : "no_such_race"));
    return false;
  }

  #answer() {
    const messages = this.#inbox.splice(0);
    if (!this.#holdsGame()) return;
    for (const message of messages) if (!this.#game.ended_at) this.#apply(message);
    saveGame(this.#game);
    this.#tell();
    if (this.#game.ended_at) sendWhenOnline();
  }

  /** @param {ClientMessage} message */
  #apply(message) {
    const game = this.#game;
    if (message.type === "move" && message.seq === game.log.length + 1) this.#move(message);
    else if (message.type === "resign") this.#game = ended(game);
    else if (message.type === "pause") this.#pause(Number(message.since));
    else if (message.type === "resume") {
      game.starts_at = Number(message.since) - clockOf(game);
      game.paused_at = null;
    }
  }

  /** The seat has checked it, by the same rules. @param {Move} message */
  #move({ move, seq }) {
    if (seq > MAX_MOVES) {
      const words = t("A game can have at most {limit} moves.", { limit: MAX_MOVES });
      return this.#listener.onMessage({ ...refusal("illegal_move", words), seq });
    }
    const game = this.#game;
    const ms = clockOf(game);
    this.#position = /** @type {Position} */ (afterMove(this.#position, move));
    game.log.push([ms, move]);
    game.home = cardsHome(this.#position);
    if (isWon(this.#position)) this.#game = ended(game, ms);
  }

  /** @param {number} since */
  #pause(since) {
    this.#game.paused_at ??= since;
    this.#game.paused = true;
  }

  #tell() {
    this.#listener.onMessage({ type: "race", race: raceOf(this.#game), now: Date.now() });
    this.#listener.onLog(this.#game.log);
  }
}

/** @param {ErrorCode} code @returns {Refusal} */
const refusal = (code, message = "") => ({ type: "error", code, message, key: "", values: {} });
