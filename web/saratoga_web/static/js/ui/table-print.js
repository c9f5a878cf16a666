// Tables on paper. A sheet of their own is printed in place of the page.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { explain } from "../net/http.js";
import { verbatim } from "./names.js";
import { toast } from "./notices.js";
import { dateLine, namesOf, topOf } from "./table-rows.js";

/** @typedef {import("./table-rows.js").Table<any>} Table */

const MOST_ROWS = 2000;
const MANY_COLUMNS = 12;

const paper = h("div", "table-paper");
/** Whether the paper holds tables that were read whole. A phone asks for it again long after
 * `print()` has returned, so it stays until the page is next used. */
let prepared = false;

/** @param {Table[]} tables */
export async function printTables(tables) {
  const whole = await Promise.all(tables.map((table) => topOf(table, MOST_ROWS)));
  prepared = true;
  layOut(whole);
  print();
}

/** A listener, since a redraw keeps an element and replaces its listeners. @param {Table} table */
export const offerToBrowser = (table) => ({
  onprinting: (/** @type {CustomEvent<Table[]>} */ { detail }) => detail.push(table),
});

/** None while a dialog covers them, as that is what its reader means to print. */
function tablesOnPage() {
  /** @type {Table[]} */
  const detail = [];
  if (document.querySelector("dialog[open]:not(:has(.table-preview))")) return detail;
  for (const element of document.querySelectorAll(".table-actions:not([hidden] *)"))
    element.dispatchEvent(new CustomEvent("printing", { detail }));
  return detail;
}

/** @param {Table[]} tables */
function layOut(tables) {
  paper.replaceChildren(...tables.map(sheet));
  if (tables.length) document.body.prepend(paper);
  else paper.remove();
}

/** @param {Table} table */
function sheet(table) {
  const { owner, title, rows, columns, notes = [], headings = [t("Place"), t("Name")] } = table;
  const names = namesOf(rows);
  /** @type {Table["columns"]} */
  const place = headings[0] ? [[headings[0], (row) => row.rank, "words"]] : [];
  /** @param {"th" | "td"} tag @param {Child} name @param {(column: Table["columns"][0]) => Child} text */
  const line = (tag, name, text) => {
    const cells = [...place, ...columns].map((column) => h(tag, column[2], text(column)));
    cells.splice(place.length, 0, h(tag, "words whose", name));
    return h("tr", "", cells);
  };
  // In the table's head, so that every sheet has it.
  const caption = h(
    "td",
    { colspan: place.length + 1 + columns.length },
    owner && h("h1", "", verbatim(owner)),
    h(owner ? "h2" : "h1", "", verbatim(title)),
    h("p", "", dateLine(table)),
  );
  const head = [h("tr", "", caption), line("th", headings[1], ([heading]) => heading)];
  const body = rows.map((row, index) =>
    line("td", verbatim(names[index]), ([, cell]) => cell(row)),
  );
  return h(
    "section",
    columns.length > MANY_COLUMNS ? "many-columns" : "",
    h("table", "", h("thead", "", head), h("tbody", "", body)),
    [...extent(table), ...notes].map((note) => note && h("p", "", note)),
  );
}

/** @param {Table} table */
function extent({ rows, read, offset = 0, total = rows.length }) {
  if (rows.length >= total) return [];
  const part = t("These are rows {first} to {last} of {total}.", {
    first: offset + 1,
    last: offset + rows.length,
    total,
  });
  return read && !prepared
    ? [part, t("For more, press Print under the table on the page.")]
    : [part];
}

// The browser's menu does not wait for the server, so it gets the rows at hand.
addEventListener("beforeprint", () => prepared || layOut(tablesOnPage()));
addEventListener("pointerdown", forget);
addEventListener("keydown", (event) => {
  forget();
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  const asked = (ctrlKey || metaKey) && !shiftKey && !altKey && key.toLowerCase() === "p";
  const tables = asked ? tablesOnPage() : [];
  if (!tables.length) return;
  event.preventDefault();
  printTables(tables).catch((error) => toast(explain(error)));
});

function forget() {
  prepared = false;
  paper.remove();
}
