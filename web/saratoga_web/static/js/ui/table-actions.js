// Print, download and share, for any table of results.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./controls.js";
import { download } from "./download.js";
import { offerToBrowser, printTables } from "./table-print.js";
import { openShare } from "./table-share.js";

/** Goes under a table. The browser's own Print finds the table through it too.
 * @template {import("./table-rows.js").Row} R
 * @param {import("./table-rows.js").Table<R>} table */
export function tableActions(table) {
  const look = "quiet small";
  return (
    (table.total ?? table.rows.length) > 0 &&
    h(
      "div",
      {
        class: "table-actions",
        role: "group",
        "aria-label": table.title,
        ...offerToBrowser(table),
      },
      button(t("Print"), () => printTables([table]), look),
      button(t("Share"), () => openShare(table), look),
      button(t("Download CSV"), () => download(table.csv), look),
    )
  );
}
