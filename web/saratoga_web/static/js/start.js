import { followNews } from "./inbox/start.js";
import { device, tab } from "./lib/storage.js";
import { followOtherTabs, keepRecoverable, recoverIdentity } from "./net/identity.js";
import { remindOfMatch } from "./play/match-reminder.js";
import { GAMES } from "./rules/games.js";
import { watchAccount } from "./ui/account-notices.js";
import { drawMasthead } from "./ui/masthead.js";
import { showFailure, showNotFound } from "./ui/page.js";
import { applySettings } from "./ui/settings.js";

/** The pages of one script, by path. The server runs these tables to learn the paths, so pages,
 * which need a document, are imported on demand. They are in the script all the same.
 * @typedef {Record<string, (params: RouteParams) => Promise<unknown>>} Routes */

/** Sets up what every page has, and shows the one of `routes` that the address names.
 * @param {Routes} routes */
export function start(routes) {
  // A page restored from the back-forward cache has lost its sockets and shows stale news.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  // A player can stay in the match queue during a practice game. Any other page leaves the queue.
  if (!/^\/(r|play)\//.test(location.pathname) && tab.get("queue")) tab.set("queue", null);

  applySettings();
  drawMasthead();
  watchAccount();
  followOtherTabs();
  keepRecoverable();

  // Someone who has left a match for another page is told how long they have to return.
  const match = device.get("match");
  if (match) remindOfMatch(match);

  const showPage = findRoute(routes, location.pathname);
  // If recovery fails, the page is shown as to a new visitor. Signing up tries recovery again.
  const ready = showPage ? recoverIdentity().catch(() => {}) : Promise.resolve();
  followNews(ready.then(showPage ?? showNotFound).catch(showFailure));
}

/** @param {Routes} routes @param {string} path
 * @returns {(() => Promise<unknown>) | null} a function that shows its page */
function findRoute(routes, path) {
  for (const [pattern, show] of Object.entries(routes)) {
    const match = path.match(`^${pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (!match) continue;
    const params = { ...match.groups };
    return params.game && !Object.hasOwn(GAMES, params.game) ? null : () => show(params);
  }
  return null;
}
