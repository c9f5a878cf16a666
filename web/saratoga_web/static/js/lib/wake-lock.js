/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wanted = false;

// The browser releases the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);

/** Keeps the screen on while people wait or watch. Browsers allow it only over HTTPS.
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
