import { translateNames } from "../lib/made-names.js";
import { t } from "../lib/words.js";
import { discardToken, identity, latestToken } from "./identity.js";
import { serverWords } from "./server-words.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const IDLE_MS = 8000;
const DOUBT_AFTER_MS = 1200;
const SILENCE_LIMIT_MS = 5000;
const OPENING_LIMIT_MS = 10_000;
const FAREWELL_MS = 1500;
const PASSING_TROUBLE = ["unavailable", "rate_limited"];

/**
 * @typedef {object} SocketListener
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(online: boolean) => void} onLink
 * @property {(doubtful: boolean) => void} [onDoubt] an answer is overdue, or has come after all
 * @property {() => object} [pingWith] what each ping also says
 * @property {(refusal: Refusal) => void} onEnd the server does not want this socket back
 */

/** @typedef {{type: string, token?: string} & Record<string, unknown>} Hello */

/** @type {WebSocket | null} */
let spare = null;

/** @param {string} path */
const socketUrl = (path) => location.origin.replace(/^http/, "ws") + path;

/** Starts the handshake for a race that the page is about to join. @param {string} race */
export function preconnect(race) {
  spare = new WebSocket(socketUrl(`/ws/races/${race}`));
}

/** The socket from `preconnect` if it is still usable, or else a new one. @param {string} url */
function openSocket(url) {
  const socket = spare?.url === url ? spare : null;
  if (socket) spare = null;
  return socket && socket.readyState <= WebSocket.OPEN ? socket : new WebSocket(url);
}

/** A race's socket, which reconnects by itself and keeps the server's time. */
export class RaceSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #online = false;
  #failures = 0;
  #clockOffset = 0;
  #pingedAt = 0;
  #retryTimer = 0;
  #idleTimer = 0;
  #doubtTimer = 0;
  #silenceTimer = 0;
  #doubtful = false;
  #idleMs;
  #longestRetryMs;
  #lifetime = new AbortController();
  #url;
  #greeting;
  #hello;
  /** @type {Hello | undefined} */
  #sent;
  #refusedToken = "";
  #listener;

  /**
   * @param {string | {path: string, greeting: string, longestRetryMs?: number}} target a race's id,
   *   or another socket and the type of its first message, which carries `now`
   * @param {Hello | (() => Hello)} hello the first frame of each connection
   * @param {SocketListener} listener
   * @param {number} [idleMs] how long a quiet line goes unchecked
   */
  constructor(target, hello, listener, idleMs = IDLE_MS) {
    this.#idleMs = idleMs;
    const {
      path,
      greeting,
      longestRetryMs = LONGEST_RETRY_MS,
    } = typeof target === "string" ? { path: `/ws/races/${target}`, greeting: "race" } : target;
    this.#url = socketUrl(path);
    this.#greeting = greeting;
    this.#longestRetryMs = longestRetryMs;
    this.#hello = hello;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    const wake = () => {
      if (document.hidden) return;
      if (this.#socket) this.probe();
      else this.#connect();
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#socket && this.#lost(), { signal });
    // A page in the back-forward cache would keep its socket, and so seem to be at the table.
    addEventListener("pagehide", () => this.#hangUp(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#lost(), { signal });
    // Later, since the change may come of a refusal that is ending this socket anyway.
    addEventListener("identitychange", () => setTimeout(() => this.#endIfPlayerLeft()), { signal });
    this.#connect();
  }

  /** After a sign-out in another tab the token still works, but must not go on being used. */
  #endIfPlayerLeft() {
    const { type, token } = this.#helloNow();
    const stays = token?.startsWith(`${identity()?.id}.`);
    if (type !== "join" || stays || this.#lifetime.signal.aborted) return;
    this.close();
    const message = t("The player who had this seat is no longer signed in on this device.");
    this.#listener.onEnd({ type: "error", code: "bad_token", message, key: "", values: {} });
  }

  #helloNow() {
    return typeof this.#hello === "function" ? this.#hello() : this.#hello;
  }

  /** The server's clock. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {object} message @returns {boolean} false if there is no connection */
  send(message) {
    if (!this.#online) return false;
    this.#socket?.send(JSON.stringify(message));
    this.#doubtTimer ||= setTimeout(() => this.#doubt(), DOUBT_AFTER_MS);
    return true;
  }

  /** Sends a message that the server answers by closing, and does not come back.
   * @param {object} message @returns {Promise<void>} */
  async leaveWith(message) {
    const socket = this.#socket;
    if (socket && this.send(message)) {
      socket.onmessage = null;
      await new Promise((resolve) => {
        socket.onclose = resolve;
        setTimeout(resolve, FAREWELL_MS);
      });
    }
    this.close();
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const socket = openSocket(this.#url);
    const greet = () => {
      const { token, ...rest } = this.#helloNow();
      const latest = token && latestToken(token);
      this.#sent = latest === this.#refusedToken ? rest : { ...rest, token: latest };
      socket.send(JSON.stringify(this.#sent));
      // The wait starts again here, because a busy server queues the hello for some seconds.
      this.#expectAnswer(OPENING_LIMIT_MS);
    };
    socket.onmessage = (event) => this.#receive(translateNames(JSON.parse(event.data)));
    socket.onclose = () => this.#lost();
    this.#socket = socket;
    this.#expectAnswer(OPENING_LIMIT_MS);
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
  }

  /** A socket that died while the phone slept still looks open; only silence gives it away. */
  probe() {
    if (this.#silenceTimer || !this.send({ type: "ping", ...this.#listener.pingWith?.() })) return;
    this.#pingedAt = Date.now();
    this.#expectAnswer(SILENCE_LIMIT_MS);
  }

  /** Some messages get no answer, so only an unanswered ping makes the connection doubtful. */
  #doubt() {
    this.#doubtTimer = 0;
    if (!this.#silenceTimer) return this.probe();
    this.#setDoubtful(true);
  }

  /** @param {boolean} doubtful */
  #setDoubtful(doubtful) {
    if (doubtful === this.#doubtful) return;
    this.#doubtful = doubtful;
    this.#listener.onDoubt?.(doubtful);
  }

  #stopWaiting() {
    for (const timer of [this.#idleTimer, this.#doubtTimer, this.#silenceTimer])
      clearTimeout(timer);
    this.#doubtTimer = this.#silenceTimer = 0;
  }

  /** @param {number} limitMs */
  #expectAnswer(limitMs) {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => this.#lost(), limitMs);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#stopWaiting();
    const idleMs = Math.max(this.#idleMs, document.hidden ? IDLE_MS : 0);
    this.#idleTimer = setTimeout(() => this.probe(), idleMs);
    this.#setDoubtful(false);
    if (message.type === "error") message.message = serverWords(message.message, message);
    if (message.type === "error" && message.code === "bad_token" && this.#outlivesToken(message)) {
      // Its owner may have closed it, on hearing of the change of token.
      if (!this.#lifetime.signal.aborted) this.#lost();
    } else if (message.type === "error" && this.#isFinal(message)) {
      this.close();
      this.#listener.onEnd(message);
    } else if (message.type === "pong") {
      const roundTrip = Date.now() - this.#pingedAt;
      if (roundTrip < 2000) this.#clockOffset = message.now + roundTrip / 2 - Date.now();
    } else if (this.#online) {
      this.#listener.onMessage(message);
    } else if (message.type === this.#greeting && "now" in message) {
      this.#online = true;
      this.#failures = 0;
      this.#clockOffset = message.now - Date.now();
      this.#listener.onLink(true);
      this.#listener.onMessage(message);
      this.probe();
    } else if (message.type === "error") this.#lost();
  }

  /** A player goes on if this device has a newer token. A spectator goes on, as a stranger if not.
   * @param {Refusal} refusal */
  #outlivesToken({ signed_out }) {
    const { type, token = "" } = this.#sent ?? {};
    discardToken(token, signed_out);
    this.#refusedToken = token;
    return type === "watch" || latestToken(token) !== token;
  }

  /** @param {Refusal} refusal */
  #isFinal({ code, removed }) {
    if (removed || ["replaced", "no_such_race", "bad_token"].includes(code)) return true;
    return !this.#online && !PASSING_TROUBLE.includes(code);
  }

  #lost() {
    this.#hangUp();
    const ceiling = Math.min(this.#longestRetryMs, FIRST_RETRY_MS * 2 ** this.#failures++);
    // Jitter keeps a restarted server from meeting all its players in one instant.
    this.#retryTimer = setTimeout(() => this.#connect(), ceiling * (0.5 + Math.random() / 2));
    this.#listener.onLink(false);
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    this.#stopWaiting();
    this.#online = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
