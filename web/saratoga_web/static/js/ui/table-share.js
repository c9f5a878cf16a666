// The top of a table for a chat, as a picture or as text.

import { h } from "../lib/dom.js";
import { RIGHT_TO_LEFT } from "../lib/language.js";
import { t } from "../lib/words.js";
import { actions, button } from "./controls.js";
import { openDialog, placeholder } from "./dialog.js";
import { save } from "./download.js";
import { toast } from "./notices.js";
import { copy } from "./share.js";
import { drawTable } from "./table-picture.js";
import { dateLine, footnotes, namesOf, placeOf, topOf } from "./table-rows.js";

/** @typedef {import("./table-rows.js").Table<any>} Table */

const MOST_ROWS = 30;
const FILE_NAME_LETTERS = 60;
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const MARK = RIGHT_TO_LEFT ? "\u200f" : "\u200e";

/** @param {Table} table */
export function openShare(table) {
  const content = topOf(table, MOST_ROWS).then(choices);
  // Translators: a table of standings.
  openDialog(t("Share this table"), placeholder(content, t("Getting it ready…")));
}

/** Both are made before their buttons show, as Safari shares only straight after a tap.
 * @param {Table} table */
async function choices(table) {
  const text = asText(table);
  const canvas = drawTable(table);
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No picture was made.")))),
  );
  const name = [table.owner, table.title].filter(Boolean).join(", ");
  const letters = [...name.replace(/[^\p{L}\p{M}\p{N}’,،、・ -]+/gu, "")].slice(
    0,
    FILE_NAME_LETTERS,
  );
  const today = new Date().toLocaleDateString("sv"); // YYYY-MM-DD, in this device's zone.
  const fileName = `${letters.join("")}, ${today}.png`;
  const files = [new File([png], fileName, { type: png.type })];
  // An image, unlike a canvas, can also be shared by a long press.
  const picture = h("img", {
    src: canvas.toDataURL(),
    alt: t("A picture of the table: {name}", { name }),
  });
  return [
    h("div", { class: "table-preview", tabindex: 0 }, picture),
    actions(
      shareButton(t("Share picture"), { files }),
      button(t("Save picture"), () => save(png, fileName)),
    ),
    h(
      "textarea",
      { readonly: true, rows: 5, translate: "no", "aria-label": t("The table as text") },
      text,
    ),
    actions(
      shareButton(t("Share text"), { text }),
      button(t("Copy text"), () => copy(text, t("Copied. Paste it into your chat."))),
    ),
  ];
}

/** Nothing where the system cannot share this, as over plain http.
 * @param {string} label @param {ShareData} data */
function shareButton(label, data) {
  const share = () =>
    navigator.share(data).catch((error) => {
      if (error.name !== "AbortError") toast(t("It could not be shared. Save or copy it instead."));
    });
  return navigator.canShare?.(data) && button(label, share, "primary");
}

/** Nothing is lined up, and no line starts "1.", which a chat would renumber past a tie.
 * @param {Table} table */
function asText(table) {
  const names = namesOf(table.rows);
  const lines = table.rows.map((row, index) => {
    // The marks keep a name in another script from turning its line round, or taking the figures with it.
    const foreign = RIGHT_TO_LEFT_LETTER.test(names[index]) !== RIGHT_TO_LEFT;
    const name = foreign ? MARK + names[index] + MARK : names[index];
    return [placeOf(row), name, table.result(row)].filter(Boolean).join(" · ");
  });
  return (
    [[table.owner, table.title, dateLine(table)], lines, footnotes(table)]
      // A chat takes a line's direction from its first letter, which may be a name's.
      .map((block) =>
        block
          .filter(Boolean)
          .map((line) => (RIGHT_TO_LEFT ? MARK + line : line))
          .join("\n"),
      )
      .filter(Boolean)
      .join("\n\n")
  );
}
