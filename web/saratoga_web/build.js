// Run by `_bundle.py` under Bun. Prints the bundled scripts and the pages' paths as JSON.
import { ROUTES as admin } from "./static/js/routes/admin.js";
import { ROUTES as events } from "./static/js/routes/events.js";
import { ROUTES as main } from "./static/js/routes/main.js";
import { ROUTES as records } from "./static/js/routes/records.js";

// Of two paths that match an address, the first wins.
const scripts = { main, records, events, admin };
const { Bun } = /** @type {any} */ (globalThis);
const { outputs } = await Bun.build({
  entrypoints: [...Object.keys(scripts), "recover"].map((name) => `static/js/${name}.js`),
  root: "static",
  minify: true,
  sourcemap: "linked",
});
/** @type {Record<string, string>} */
const files = {};
for (const output of outputs) files[output.path.replace("./", "")] = await output.text();
const pages = Object.entries(scripts).flatMap(([name, routes]) =>
  Object.keys(routes).map((path) => [path, name]),
);
await Bun.write(Bun.stdout, JSON.stringify({ files, pages }));
