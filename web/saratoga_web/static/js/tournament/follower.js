import { identity } from "../net/identity.js";
import { RaceSocket } from "../net/socket.js";

/**
 * @typedef {object} FollowerListener
 * @property {(message: any) => void} onMessage
 * @property {() => void} onLink the connection has come or gone
 * @property {() => object} [pingWith]
 * @property {(refusal: Refusal) => void} onEnd
 */

/** The socket of a tournament or of the arena. It starts again when this browser's player changes. */
export class Follower {
  offline = false;
  /** @type {RaceSocket | undefined} */
  #socket;
  #ownToken;

  /** @param {string | null} [token] a screen's, in place of this browser's own */
  constructor(token) {
    this.#ownToken = token;
  }

  get token() {
    return this.#ownToken ?? identity()?.token;
  }

  /** The server's clock. */
  now() {
    return this.#socket?.now() ?? Date.now();
  }

  /** @protected */
  ping() {
    this.#socket?.probe();
  }

  /** @protected @param {{path: string, greeting: string}} target @param {FollowerListener} listener */
  follow(target, listener) {
    /** @type {string | undefined} */
    let token;
    /** @param {boolean} online */
    const onLink = (online) => {
      this.offline = !online;
      listener.onLink();
    };
    const connect = () => {
      if (this.#socket && this.token === token) return;
      this.#socket?.close();
      token = this.token;
      const hello = { type: "watch", token, live: true };
      this.#socket = new RaceSocket(target, hello, { ...listener, onLink });
    };
    connect();
    addEventListener("identitychange", connect);
    addEventListener("storage", connect);
  }
}
