// Which release the page runs and the server has, and what follows when they differ.
import { LANGUAGE } from "../lib/language.js";
import { tab } from "../lib/storage.js";

const OWN = import.meta.url.split("/")[4];
let latest = OWN;

/** @param {Response} answer from the server */
export function noteRelease(answer) {
  latest = answer.headers.get("Saratoga-Release") ?? latest;
}

/** For a page that goes on to a game with no page load. It reloads only once for each game, since
 * in a rolling upgrade the releases take turns.
 * @param {Race} race just fetched @param {Identity} player
 * @returns {boolean} whether it is reloading */
export function reloadIfOutdated({ id, players }, player) {
  const begun = players.some((each) => each.id === player.id && each.move_count);
  if (latest === OWN || begun || tab.get("reloadedFor") === id) return false;
  tab.set("reloadedFor", id);
  if (tab.refused("reloadedFor")) return false;
  location.reload();
  return true;
}

/** Has the service worker keep the site for use offline. Plain HTTP has no service workers.
 * @param {string} back the one back of the cards that it keeps */
export async function keepForOffline(back) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  await workers.register("/service-worker.js");
  (await workers.ready).active?.postMessage({ release: latest, language: LANGUAGE, back });
}
