// Run by `_bundle.py` under Bun. Reads the sources of one language as JSON, and prints the bundled
// scripts, the pages' paths and the games' texts.
import { ROUTES as admin } from "./static/js/routes/admin.js";
import { ROUTES as events } from "./static/js/routes/events.js";
import { ROUTES as main } from "./static/js/routes/main.js";
import { ROUTES as records } from "./static/js/routes/records.js";

// Of two paths that match an address, the first wins.
const scripts = { main, records, events, admin };
const { Bun, process } = /** @type {any} */ (globalThis);
const { sources, suffix } = await Bun.stdin.json();
// The console is not translated, and these others show no words.
const ENGLISH_ONLY = ["admin", "recover"];
const names = ["main", "records", "events", ...(suffix ? [] : ENGLISH_ONLY)];

/** @param {string[]} entries @param {object} options @returns {Promise<(Blob & {path: string})[]>} */
async function build(entries, options) {
  const root = `${process.cwd()}/static`;
  const files = Object.entries(sources).map(([name, text]) => [`${root}/${name}`, text]);
  const entrypoints = entries.map((name) => `${root}/js/${name}.js`);
  return (await Bun.build({ entrypoints, root, files: Object.fromEntries(files), ...options }))
    .outputs;
}

/** @type {Record<string, string>} */
const files = {};
const naming = `[dir]/[name]${suffix}.[ext]`;
for (const output of await build(names, { minify: true, sourcemap: !suffix && "linked", naming }))
  files[output.path.replace("./", "")] = await output.text();

const [outlines] = await build(["guide/outlines"], {});
const { OUTLINES: games } = await import(URL.createObjectURL(outlines));
const pages = Object.entries(scripts).flatMap(([name, routes]) =>
  Object.keys(routes).map((path) => [path, name]),
);
await Bun.write(Bun.stdout, JSON.stringify({ files, pages, games }));
