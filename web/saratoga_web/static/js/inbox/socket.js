// The one socket on which a player's news reaches this page.
import { identity } from "../net/identity.js";
import { checkReach, isOffline } from "../net/reach.js";
import { RaceSocket } from "../net/socket.js";

// Thousands of pages wait on it, and none is in a hurry. The server pings too.
const IDLE_MS = 60_000;
const LONGEST_RETRY_MS = 15_000;

/** @type {RaceSocket | undefined} */
let socket;
/** @type {((message: InboxServerMessage) => void)[]} */
const listeners = [];

/** After each `listening`, all that still holds is sent again.
 * @param {(message: InboxServerMessage) => void} listener */
export const onNews = (listener) => listeners.push(listener);

/** The server's clock. */
export const newsTime = () => socket?.now() ?? Date.now();

/** Keeps the socket open for as long as this browser has a player, and the server is in reach.
 * @param {{club?: string, tournament?: string}} shown on this page */
export function listen(shown) {
  /** @type {string | undefined} */
  let token;
  let linked = false;
  /** @param {boolean} online */
  const onLink = (online) => {
    // Each failed try is logged as an error, so a probe that the worker keeps quiet takes over.
    if (!online && !linked && navigator.serviceWorker?.controller) checkReach();
    linked = online;
    follow();
  };
  /** @param {any} message */
  const onMessage = (message) => {
    for (const listener of listeners) listener(message);
  };
  const follow = () => {
    // A line that is up stays so, though a request may have failed.
    const wanted = isOffline() && !linked ? undefined : identity()?.token;
    if (token === wanted) return;
    [token, linked] = [wanted, false];
    socket?.close();
    if (!token) return;
    socket = new RaceSocket(
      { path: "/ws/inbox", greeting: "listening", longestRetryMs: LONGEST_RETRY_MS },
      { type: "listen", token, ...shown },
      { onMessage, onLink, onEnd: (refusal) => onMessage(refusal) },
      IDLE_MS,
    );
  };
  for (const type of ["identitychange", "reachchange"]) addEventListener(type, follow);
  follow();
}
