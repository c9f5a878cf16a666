/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wanted = false;

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", renew);

/** For a page that is waited at or watched, and not touched. Plain http offers no such thing.
 * @param {boolean} [awake] false lets the screen sleep again */
export function keepAwake(awake = true) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  lock = undefined;
  // A device that is saving power may refuse.
  if (wanted && !document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
}
