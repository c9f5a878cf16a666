import { carryAcrossPages, device, tab } from "./lib/storage.js";
import { followOtherTabs, keepRecoverable, recoverIdentity } from "./net/identity.js";
import { findRoute } from "./routes.js";
import { watchAccount } from "./ui/account-notices.js";
import { drawMasthead } from "./ui/masthead.js";
import { showFailure, showNotFound } from "./ui/page.js";
import { applySettings } from "./ui/settings.js";

// A page restored from the back-forward cache has lost its sockets and shows stale news.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// Only a practice game shows that its player is still in the queue.
if (!/^\/(r|play)\//.test(location.pathname) && tab.get("queue")) tab.set("queue", null);

carryAcrossPages();
applySettings();
drawMasthead();
watchAccount();
followOtherTabs();
keepRecoverable();

// Someone who has left a match for another page is told how long they have to return.
const match = device.get("match");
if (match) import("./play/match-reminder.js").then(({ remindOfMatch }) => remindOfMatch(match));

const route = findRoute(location.pathname);
if (route) {
  // If recovery fails, the page is shown to a stranger, and signing up asks again first.
  Promise.all([route.load(), recoverIdentity().catch(() => {})])
    .then(([page]) => route.show(page, route.params))
    .catch(showFailure);
} else showNotFound();
