// The table and the podium, which the page and the screen share.

import { h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { t, tc } from "../lib/words.js";
import { avatar } from "../ui/avatar.js";
import { badge, nameOf } from "../ui/names.js";
import { correctionsOf } from "./amendments.js";
import { teamMark } from "./teams.js";
import { tieBreak } from "./tie-break.js";
import { pointCount } from "./words.js";

export const STEPS = 3;

/** Places gained or lost in the last round. @param {TournamentRow} row */
export function movement({ rank, previous_rank: before }) {
  if (before === null || before === rank) return null;
  const places = Math.abs(before - rank);
  const [look, arrow, words] =
    before > rank
      ? // Translators: places gained in the standings, for screen readers.
        ["gain", "▲", t("up {places}", { places })]
      : ["loss", "▼", t("down {places}", { places })];
  const attributes = { class: `movement ${look}`, role: "img", "aria-label": words };
  return h("small", attributes, `${arrow}${places}`);
}

/** @param {TournamentRow} row @param {Named[]} company @param {boolean} [over]
 * @param {Tournament} [tournament] for the row's team, handicap and corrections */
export function entrant(row, company, over = false, tournament = undefined) {
  const corrected = tournament && correctionsOf(tournament, row.player).length > 0;
  // Translators: a short badge: the player is not at their screen.
  const away = { present: "", left: tc("has left the tournament", "left"), absent: t("away") }[
    row.attendance
  ];
  const notes = [
    !over && (row.out ? tc("knocked out", "out") : away),
    row.held && t("held"),
    // Translators: a short badge: an organiser has changed their points.
    corrected && t("corrected"),
  ];
  const badges = notes.map((note) => note && badge(note));
  const name = h("span", "named", nameOf(row, company), badges);
  return h("span", "person", avatar(row), h("span", "", name, reasons(row, tournament)));
}

/** Its team, and what placed a row besides its points.
 * @param {TournamentRow} row @param {Tournament} [tournament] */
function reasons(row, tournament) {
  const { survived, rounds, team, handicap } = row;
  const cuts =
    survived !== null &&
    rounds.length > 0 &&
    t("Survived {count, plural, one {# round} other {# rounds}}", { count: survived });
  return h(
    "span",
    "reasons",
    tournament && team && teamMark(tournament, team),
    tournament &&
      handicap &&
      h("small", "detail", t("Handicap {percent}", { percent: percent(handicap) })),
    cuts && h("small", "detail", cuts),
    tieBreak(row, "round"),
  );
}

/** More champions than a podium holds. @param {Tournament} tournament */
function jointChampions({ standings, total }) {
  const rows = standings.filter(({ rank }) => rank === 1);
  const items = rows.map((row) =>
    h("li", { "data-player": row.player }, avatar(row), nameOf(row, standings)),
  );
  const title =
    rows.length === standings.length && rows.length < total
      ? t("At least {count, plural, one {# player shares} other {# players share}} first place", {
          count: rows.length,
        })
      : t("{count, plural, one {# player shares} other {# players share}} first place", {
          count: rows.length,
        });
  return h(
    "div",
    "joint-champions",
    h("h2", "", title),
    h("ul", { "aria-label": t("Champions") }, items),
  );
}

/** The first three, the winner in the middle. Those who share a place all stand on it, or none does.
 * @param {Tournament} tournament */
export function podium(tournament) {
  const { standings } = tournament;
  const crowded = standings[STEPS]?.rank;
  if (crowded === 1) return jointChampions(tournament);
  const steps = standings
    .slice(0, STEPS)
    .filter(({ rank }) => rank !== crowded)
    .map((row) =>
      h(
        "li",
        { class: `step-${Math.min(row.rank, 3)}`, "data-player": row.player },
        avatar(row),
        nameOf(row, standings),
        row.held && badge(t("held")),
        reasons(row),
        h("div", "step", h("strong", "", row.rank), h("span", "", pointCount(row.points))),
      ),
    );
  return h("ol", { class: "podium", "aria-label": t("Podium") }, steps);
}

/** Each leader's progress. @param {Contender[]} leaders */
export function progressBars(leaders) {
  const bars = leaders.map((leader) => {
    const fill = h("div");
    fill.style.width = `${leader.percent}%`;
    return h(
      "li",
      { "data-player": leader.player },
      avatar(leader),
      nameOf(leader, leaders),
      h("span", "number", percent(leader.percent)),
      h("div", "track", fill),
    );
  });
  return h("ol", { class: "leaders", "aria-label": t("Furthest on") }, bars);
}
