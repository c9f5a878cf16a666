import { findRoute } from "./routes.js";
import { drawMasthead } from "./ui/masthead.js";
import { showFailure, showNotFound } from "./ui/page.js";
import { applySettings } from "./ui/settings.js";

// A page restored from the back-forward cache has lost its sockets and shows stale news.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

applySettings();
drawMasthead();

const route = findRoute(location.pathname);
if (route) route.show(route.params).catch(showFailure);
else showNotFound();
