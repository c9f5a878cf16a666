// A tournament as a row of a list, on the home page and on a club's.

import { h } from "../lib/dom.js";
import { rich, t, tc } from "../lib/words.js";
import { linkButton } from "../ui/controls.js";
import { nameOf, verbatim } from "../ui/names.js";
import { ENDINGS } from "./status.js";
import { eventName, playerCount, series, shortDate } from "./words.js";

const NAMED = 3;

/** @param {string} key @param {string} name @param {Child} detail @param {Child} control */
export function eventRow(key, name, detail, control) {
  const words = h("span", "grow", verbatim(name), " ", h("span", "detail", detail));
  return h("li", { "data-key": key }, words, control);
}

/** @param {TournamentSummary} event one that is over */
export function resultRow(event) {
  const { id, ended_at, round, total } = event;
  const date = shortDate(Number(ended_at));
  const detail = [date, " · ", playerCount(total), " · ", outcome(event)];
  return eventRow(
    id,
    eventName(event),
    detail,
    linkButton(round ? tc("standings", "Table") : t("Open"), `/t/${id}`, "small"),
  );
}

/** @param {TournamentSummary} event */
function outcome({ ending, champions, winning_teams: teams }) {
  const winners = teams.length ? teams.map((name) => ({ name, tag: "" })) : champions;
  if (!winners.length) return ENDINGS[ending ?? ""];
  return winners.length > NAMED
    ? t("several shared first place")
    : rich("won by {names}", { names: championsOf(winners) });
}

/** @param {Named[]} champions */
export function championsOf(champions) {
  return series(champions.map((person) => nameOf(person, champions)));
}
