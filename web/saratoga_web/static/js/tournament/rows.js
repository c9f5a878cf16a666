// A tournament as a row of a list, on the home page and on a club's.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { linkButton } from "../ui/controls.js";
import { nameOf, verbatim } from "../ui/names.js";
import { ENDINGS } from "./status.js";

const NAMED = 3;

/** @param {string} key @param {string} name @param {Child} detail @param {Child} control */
export function eventRow(key, name, detail, control) {
  const words = h("span", "grow", verbatim(name), " ", h("span", "detail", detail));
  return h("li", { "data-key": key }, words, control);
}

/** @param {TournamentSummary} event one that is over */
export function resultRow({ id, name, ended_at, ending, round, total, champions }) {
  const date = new Date(Number(ended_at)).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const winners =
    champions.length > NAMED ? "several shared first place" : ["won by ", championsOf(champions)];
  const outcome = champions.length ? winners : ENDINGS[ending ?? ""];
  const detail = [date, " · ", plural(total, "player"), " · ", outcome];
  return eventRow(id, name, detail, linkButton(round ? "Table" : "Open", `/t/${id}`, "small"));
}

/** @param {Account[]} champions */
export function championsOf(champions) {
  return champions.map((person, index) => [index > 0 && ", ", nameOf(person, champions)]);
}
