// The pages of a long table. The one on show is in the address, so that it can be linked to.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";

const PAGE_SIZE = 50;
const LAST_PAGE = 100_000;

export function askedPage() {
  const asked = Number(new URLSearchParams(location.search).get("page"));
  return Number.isInteger(asked) && asked > 0 ? Math.min(asked, LAST_PAGE) : 1;
}

/** @param {number} page */
export function showPageNumber(page) {
  history.replaceState(history.state, "", page > 1 ? `?page=${page}` : location.pathname);
}

/** @param {number} page */
export const pageOffset = (page) => (page - 1) * PAGE_SIZE;

/** @param {number} page */
export const pageQuery = (page) => `offset=${pageOffset(page)}&limit=${PAGE_SIZE}`;

/** @param {number} rows */
export const pageCount = (rows) => Math.max(1, Math.ceil(rows / PAGE_SIZE));

/** @param {number} page @param {number} pages */
export function paging(page, pages) {
  return (
    pages > 1 &&
    h(
      "nav",
      { class: "split", "aria-label": t("Pages") },
      h("span", "muted grow", t("Page {page} of {pages}", { page, pages })),
      page > 1 && linkButton(t("Previous"), `?page=${page - 1}`, "small"),
      page < pages && linkButton(t("Next"), `?page=${page + 1}`, "small"),
    )
  );
}
