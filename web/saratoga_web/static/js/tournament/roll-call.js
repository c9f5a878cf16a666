// Before a round, for organisers: who is at their screen, who is away, and who has not joined.

import { h } from "../lib/dom.js";
import { LOCALE, number } from "../lib/language.js";
import { rich, t } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { badge, nameOf } from "../ui/names.js";
import { isPlaying } from "./feed.js";
import { series } from "./words.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {RollEntry["status"]} Whereabouts */

const SHOWN = 30;
const NAMED_IN_A_WARNING = 6;
const BY_NAME = new Intl.Collator(LOCALE);
/** Those who need a word come first. @type {[Whereabouts, string][]} */
const GROUPS = [
  ["away", t("Joined, but away")],
  ["not_joined", t("Not joined")],
  ["here", t("At their screen")],
  ["private", t("Joined, whereabouts kept private")],
];

/** The groups that have been opened in full. @type {Set<Whereabouts>} */
const opened = new Set();
/** @type {WeakMap<object, RollEntry[]>} */
const sorted = new WeakMap();

/** By name. Each comes with its neighbours in the whole roll, among whom is any namesake.
 * @param {Feed} feed @param {Whereabouts} status */
function groupOf({ roll }, status) {
  if (!roll) return [];
  const all =
    sorted.get(roll) ?? [...roll.values()].sort((a, b) => BY_NAME.compare(a.name, b.name));
  sorted.set(roll, all);
  return all.flatMap((entry, at) =>
    entry.status === status ? { ...entry, near: all.slice(Math.max(0, at - 1), at + 2) } : [],
  );
}

/** Null for anyone but an organiser, during a round, and after the end. @param {Feed} feed */
export function rollCall(feed) {
  const { tournament, organising, roll, offline } = feed;
  if (!tournament || !organising || !roll?.size) return null;
  if (tournament.state === "over" || isPlaying(tournament)) return null;
  return h(
    "section",
    // Translators: who is present, as at school.
    { class: "roll-call ruled", "aria-label": t("Roll call") },
    h("h3", "", t("Roll call")),
    offline
      ? h("p", "muted", t("You are offline, so the roll call is not known."))
      : GROUPS.map(([status, title]) => group(status, title, groupOf(feed, status))),
  );
}

/** @param {Whereabouts} status @param {string} title @param {ReturnType<typeof groupOf>} people */
function group(status, title, people) {
  if (!people.length) return null;
  const shown = opened.has(status) ? people : people.slice(0, SHOWN);
  const items = shown.map((each) => {
    const note = each.sitting_out && badge(t("sitting out"));
    return h("li", { "data-player": each.player }, nameOf(each, each.near), note);
  });
  const count = people.length;
  const toggle = () => opened.delete(status) || opened.add(status);
  return h(
    "div",
    { class: `roll-group roll-${status}`, "data-key": status },
    h("h4", "", h("strong", "", number(count)), " ", title),
    h("ul", { "aria-label": title }, items),
    people.length > SHOWN &&
      button(
        opened.has(status) ? t("Show fewer") : t("Show all {count}", { count }),
        toggle,
        "small",
      ),
  );
}

/** Who would be dealt in while away. Null if nobody. @param {Feed} feed @returns {Child} */
export function awayWarning(feed) {
  const away = groupOf(feed, "away").filter((entry) => !entry.sitting_out);
  if (!away.length) return null;
  const count = away.length;
  if (count > NAMED_IN_A_WARNING)
    return t(
      "{count, plural, one {# player is away from their screen} other {# players are away from their screens}}.",
      { count },
    );
  const names = series(away.map((each) => nameOf(each, each.near)));
  return rich(
    "{count, plural, =1 {{names} is away from their screen.} other {# players are away from their screens: {names}.}}",
    { count, names },
  );
}
