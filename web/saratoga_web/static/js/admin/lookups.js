// The console's search, its page about whatever was found, and its log.
import { h, update } from "../lib/dom.js";
import { hasCode } from "../net/http.js";
import { askedPage, pageCount, pageQuery } from "../progress/paging.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { textField } from "../ui/dialog.js";
import { badge, verbatim } from "../ui/names.js";
import { admin } from "./acts.js";
import { aside, evidenceParts, fileLink, when } from "./evidence.js";

/** A name is looked for in a part of the store at a time. After so many, it waits to be asked. */
const PARTS_AT_A_TIME = 20;

/** @type {Record<LogEntry["action"], string>} */
const DONE = {
  reinstate: "Reinstated a result of",
  strike: "Struck a result of",
  dismiss: "Dismissed an item about",
  waive: "Gave up the day’s attempt of",
  rename: "Renamed",
  "allow-rename": "Unlocked the name of",
  ban: "Banned",
  unban: "Unbanned",
  grant: "Made a moderator of",
  revoke: "Stood down the moderator",
  "cancel-tournament": "Cancelled",
  "rename-tournament": "Renamed the tournament",
  "rename-club": "Renamed the club",
  "delete-club": "Deleted the club",
};

/** @param {string} text */
export async function searchView(text) {
  const label = "A link, an id, a tag or a part of a name";
  const { field } = textField(label, { name: "search", value: text, dir: "auto", maxlength: 500 });
  const results = h("div", { class: "stack", "aria-live": "polite" });
  /** @type {Map<string, SearchHit>} */
  const found = new Map();
  /** @type {string | null} */
  let cursor = "";
  const searchOn = async () => {
    const before = found.size;
    for (let part = 0; part < PARTS_AT_A_TIME && cursor !== null && found.size === before; part++) {
      /** @type {SearchPage} */
      const answer = await admin(`search?${new URLSearchParams({ text, cursor })}`);
      for (const match of answer.matches) found.set(match.id, match);
      cursor = answer.cursor;
    }
    const rows = [...found.values()].map((match) =>
      h("li", "", h("span", "grow", fileLink(match)), badge(match.kind)),
    );
    update(
      results,
      rows.length
        ? h("ul", "panel rows", rows)
        : h("p", "empty", cursor ? "Nothing matches so far." : "Nothing matches."),
      cursor && button("Search further", searchOn),
    );
  };
  if (text.trim()) await searchOn();
  return [h("form", "panel", field, actions(h("button", "button primary", "Search"))), results];
}

/** @param {string} id of a player, a race, a tournament or a club */
export async function subjectView(id) {
  const view = h("section", "panel");
  const refresh = async () => {
    try {
      update(view, evidenceParts(await admin(`evidence/${id}`), refresh));
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
      update(view, h("p", "empty", error.message));
    }
  };
  await refresh();
  return view;
}

export async function logView() {
  const page = askedPage();
  /** @type {LogPage} */
  const { entries, total } = await admin(`log?${pageQuery(page)}`);
  const rows = entries.map(({ at, action, by_name, about, name, new_name, reason }) =>
    h(
      "li",
      "",
      h(
        "div",
        "grow",
        `${DONE[action]} `,
        name ? fileLink({ id: about, name }) : "(a name that is no longer kept)",
        new_name && [" to ", verbatim(new_name)],
        reason && h("p", "", h("q", { dir: "auto" }, reason)),
        aside(verbatim(by_name), ` · ${when(at)}`),
      ),
    ),
  );
  return [
    rows.length ? h("ul", "panel rows", rows) : h("p", "empty", "Nothing has been logged here."),
    actions(
      page > 1 && linkButton("Newer", `?log&page=${page - 1}`),
      page < pageCount(total) && linkButton("Older", `?log&page=${page + 1}`),
    ),
  ];
}
