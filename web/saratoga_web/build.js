// Run by `_bundle.py` under Bun. Prints the bundled scripts and the pages' paths as JSON.
import { ROUTES } from "./static/js/routes.js";

const { Bun } = /** @type {any} */ (globalThis);
const { outputs } = await Bun.build({
  entrypoints: ["static/js/main.js", "static/js/recover.js"],
  root: "static",
  minify: true,
  sourcemap: "linked",
});
/** @type {Record<string, string>} */
const scripts = {};
for (const output of outputs) scripts[output.path.replace("./", "")] = await output.text();
await Bun.write(Bun.stdout, JSON.stringify({ scripts, pages: Object.keys(ROUTES) }));
