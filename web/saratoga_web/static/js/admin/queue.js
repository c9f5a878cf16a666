// The queue. An item that has been dealt with keeps its place until the page is left, so that a
// second tap never lands on the next one's button.
import { h, update } from "../lib/dom.js";
import { actions, button } from "../ui/controls.js";
import { badge } from "../ui/names.js";
import { act, admin, ban } from "./acts.js";
import { aside, evidenceParts, fileLink, firstFew, part, when } from "./evidence.js";

const KINDS = { "": "All", held: "Held", report: "Reports", flag: "Flags" };
const PAGE_SIZE = 20;
const MOST_SHOWN = 200;
/** @type {Record<string, string>} */
const REASONS = {
  hint: "like the hint",
  solver: "like the solver",
  attempt: "like an earlier try",
};

/** @param {string} asked the kind of item, or any other text for all */
export async function queueView(asked) {
  const kind = Object.hasOwn(KINDS, asked) ? asked : "";
  const view = h("div", "stack");
  /** @type {Map<string, QueueItem>} */
  const shown = new Map();
  /** @type {Map<string, string>} */
  const outcomes = new Map();
  let limit = PAGE_SIZE;
  let asks = 0;

  async function refresh() {
    const ask = ++asks;
    /** @type {QueuePage} */
    const { items, totals } = await admin(`queue?kind=${kind}&limit=${limit}`);
    if (ask !== asks) return;
    const open = new Set(items.map(({ id }) => id));
    for (const id of shown.keys()) if (!open.has(id) && !outcomes.has(id)) shown.delete(id);
    for (const item of items) {
      shown.set(item.id, item);
      outcomes.delete(item.id);
    }
    totals[""] = totals.held + totals.report + totals.flag;
    const tabs = Object.entries(KINDS).map(([id, label]) => {
      const attributes = { href: `?kind=${id}`, "aria-current": id === kind && "page" };
      return h("a", attributes, `${label} ${totals[id].toLocaleString("en")}`);
    });
    const more = () => {
      limit += PAGE_SIZE;
      return refresh();
    };
    const left = totals[kind] - items.length;
    update(
      view,
      h("nav", { class: "tabs", "aria-label": "Kinds" }, tabs),
      [...shown.values()].map((item) =>
        card(item, outcomes.get(item.id), (outcome) => {
          outcomes.set(item.id, outcome);
          return refresh();
        }),
      ),
      !items.length &&
        h("p", "empty", "Nothing is waiting. Held results, reports and flags will appear here."),
      left > 0 && limit < MOST_SHOWN && button(`Show more (${left} left)`, more),
    );
  }

  await refresh();
  document.addEventListener("visibilitychange", () => document.hidden || refresh().catch(() => {}));
  return view;
}

/** @param {QueueItem} item @param {string | undefined} outcome
 * @param {import("./acts.js").Then} then */
function card(item, outcome, then) {
  const { id, kind, evidence, player } = item;
  const title = item.appealed ? "appeal" : item.reporters > 1 ? `${item.reporters} reports` : kind;
  const reasons = item.reasons.map((reason) => REASONS[reason] ?? reason).join(", ");
  const effect = `The account is gone, but its recent opponents’ ratings are put back. This cannot
    be undone.`;
  const deleted = player &&
    !evidence.player && [h("h2", "", "A deleted account"), actions(ban(player, "", effect, then))];
  const dismiss = act("Dismiss", `queue/${id}`, "Dismissed.", then, { method: "DELETE" });
  return h(
    "article",
    { class: "panel console-item", "data-key": id },
    h(
      "header",
      "split",
      h("strong", "", badge(title, kind === "held" ? "gold" : ""), ` ${reasons}`),
      aside(when(item.at)),
    ),
    h(
      "div",
      { class: "stack", inert: Boolean(outcome) },
      kind === "report" && complaints(item),
      deleted && part(deleted),
      evidenceParts(evidence, then),
      item.race && !evidence.races.length && aside("Its race has expired."),
      evidence.yours
        ? aside("This concerns you, so it is left to another moderator or the operator.")
        : kind !== "held" && actions(dismiss),
    ),
    outcome && h("p", "console-outcome", outcome),
  );
}

/** What its reporters said, and any name that has been changed since. @param {QueueItem} item */
function complaints({ reports, reported_names, evidence: { player, races, tournament, club } }) {
  const present = [player, tournament, club, ...races.flatMap(({ results }) => results)];
  const former = Object.entries(reported_names)
    .flatMap(([id, names]) => names.map((name) => ({ id, name })))
    .filter(({ id, name }) => !present.some((each) => each?.id === id && each.name === name))
    .map((named, index) => [index > 0 && ", ", fileLink(named)]);
  const said = reports.map(({ by, text, reasons }) =>
    h(
      "div",
      "",
      text && h("q", { dir: "auto" }, text),
      aside("From ", fileLink(by), `: ${reasons.join(", ")}`),
    ),
  );
  return part(
    former.length > 0 && h("p", "warning", "Reported as ", former),
    firstFew(said, 2, "report"),
  );
}
