/** @param {number} ms @returns {Promise<void>} */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Calls `refresh` after each pause, for as long as the page is in sight.
 * @param {() => Promise<unknown>} refresh
 * @param {number} pauseMs
 */
export async function keepFresh(refresh, pauseMs) {
  for (;;) {
    await sleep(pauseMs);
    // A failed refresh leaves the last good answer on show until the next one.
    if (!document.hidden) await refresh().catch(() => {});
  }
}
