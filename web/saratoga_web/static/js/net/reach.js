// Whether the server can be reached. `navigator.onLine` knows nothing of a line that hangs or a
// proxy with nobody behind it, and is false on a laptop that is its own server.
import { sleep } from "../lib/timing.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;
const PATIENCE_MS = 1000;

/** The service worker stood in for the server, with the shell that it keeps. */
export const fromKeptShell = document.documentElement.hasAttribute("data-kept");
let offline = false;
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

/** The service worker turns a failure into a 204, which the browser does not log as an error. */
async function probe() {
  if (!offline) return;
  const signal = AbortSignal.timeout(30_000);
  const answer = await fetch("/api/site?probe", { signal }).catch(() => null);
  if (answer && answer.status !== 204 && answer.status < 500) noteReach(true);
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
