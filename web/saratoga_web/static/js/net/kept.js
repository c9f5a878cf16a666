/** What the service worker keeps of a public route. It is undefined where there is no worker.
 * @param {"/api/deals" | "/api/site"} path @returns {Promise<any>} */
export async function kept(path) {
  const answer = await window.caches?.match(path).catch(() => {});
  return answer?.json();
}
