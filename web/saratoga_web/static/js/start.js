import { followNews } from "./inbox/start.js";
import { device, tab } from "./lib/storage.js";
import { sleep } from "./lib/timing.js";
import { fromKeptShell } from "./net/call.js";
import {
  followOtherTabs,
  keepRecoverable,
  recoverIdentity,
  tidyAfterPlayers,
} from "./net/identity.js";
import { whenOnline } from "./net/reach.js";
import { keepForOffline } from "./net/release.js";
import { keepSending } from "./offline/send.js";
import { remindOfMatch } from "./play/match-reminder.js";
import { GAMES } from "./rules/games.js";
import { watchAccount } from "./ui/account-notices.js";
import { drawMasthead } from "./ui/masthead.js";
import { showFailure, showNotFound, showOffline } from "./ui/page.js";
import { applySettings, settings } from "./ui/settings.js";

/** The pages that are of some use with no server. A race may be practice that the device has. */
const WORKS_OFFLINE = /^\/($|(play|offline|r|how|learn)\/)/;
/** The service worker's downloads wait for the page's own, but not for one that is slow to settle. */
const KEEP_AFTER_MS = { least: 1000, most: 8000 };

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

  const path = location.pathname;
  const showPage = fromKeptShell && !WORKS_OFFLINE.test(path) ? null : findRoute(routes, path);
  // If recovery fails, the page is shown as to a new visitor. Signing up tries recovery again.
  const ready = showPage && !fromKeptShell ? recoverIdentity().catch(() => {}) : Promise.resolve();
  const shown = ready
    .then(tidyAfterPlayers)
    .then(showPage ?? (fromKeptShell ? showOffline : showNotFound))
    .catch(showFailure);
  followNews(shown);
  ready.then(keepSending);

  // The console is in English, whatever its moderator plays in.
  if (!path.startsWith("/admin")) keepOnceUsable(shown);
}

/** @param {Promise<unknown>} shown */
async function keepOnceUsable(shown) {
  await Promise.race([shown, sleep(KEEP_AFTER_MS.most)]);
  await sleep(KEEP_AFTER_MS.least);
  await whenOnline();
  // The browser may forbid it, and the site then needs a connection.
  const keep = () => keepForOffline(settings.cardBack).catch(() => {});
  // Not from a tab left open elsewhere, whose release and language may be out of date.
  addEventListener("settingschange", () => document.hasFocus() && keep());
  keep();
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
