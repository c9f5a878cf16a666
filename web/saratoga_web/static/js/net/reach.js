// Whether the server can be reached. `navigator.onLine` knows nothing of a line that hangs or a
// proxy with nobody behind it, and is false on a laptop that is its own server.
import { sleep } from "../lib/timing.js";
import { call, fromKeptShell } from "./call.js";
import { noteRelease } from "./release.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;
const PATIENCE_MS = 1000;
const PROBE_SHARED_MS = 3000;

let offline = false;
/** @type {Promise<void> | null} */
let probing = null;
let back = Promise.resolve();
let arrive = () => {};

export const isOffline = () => offline;

/** Resolves once the server answers, or at once if it is not known to be out of reach. */
export const whenOnline = () => back;

/** @param {boolean} reached */
export function noteReach(reached) {
  if (offline !== reached) return;
  offline = !reached;
  if (reached) arrive();
  else {
    back = new Promise((resolve) => {
      arrive = resolve;
    });
    keepProbing(back);
  }
  dispatchEvent(new Event("reachchange"));
}

/** Whether a request is worth sending. While offline it asks, but does not wait long. */
export async function mayReach() {
  await Promise.race([probe(), sleep(PATIENCE_MS)]);
  return !offline;
}

/** Callers share one, so that a line that hangs does not use up the browser's connections. */
function probe() {
  if (!offline) return;
  probing ??= Promise.race([ask(), sleep(PROBE_SHARED_MS)]).then(() => {
    probing = null;
  });
  return probing;
}

/** The service worker turns a failure into a 204, which the browser does not log as an error. */
async function ask() {
  const answer = await call("GET", "/api/site?probe").catch(() => null);
  if (!answer || answer.status === 204 || answer.status >= 500) return false;
  noteRelease(answer);
  noteReach(true);
  return true;
}

/** For a socket that will not open, which cannot tell a lost server from a block on sockets. */
export async function checkReach() {
  if (!offline && !(await ask())) noteReach(false);
}

/** @param {Promise<void>} spell */
async function keepProbing(spell) {
  for (let pause = FIRST_PAUSE_MS; offline && spell === back; pause *= 1.5) {
    await sleep(Math.min(pause, LONGEST_PAUSE_MS));
    if (!document.hidden) probe();
  }
}

addEventListener("online", probe);
document.addEventListener("visibilitychange", probe);
noteReach(!fromKeptShell);
probe();
