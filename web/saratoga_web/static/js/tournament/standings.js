// The table and the podium, which the page and the screen share.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { avatar } from "../ui/avatar.js";
import { badge, nameOf } from "../ui/names.js";
import { tieBreak } from "./tie-break.js";

/** Places gained or lost in the last round. @param {TournamentRow} row */
export function movement({ rank, previous_rank: before }) {
  if (before === null || before === rank) return null;
  const [look, arrow, word] = before > rank ? ["gain", "▲", "up"] : ["loss", "▼", "down"];
  const places = Math.abs(before - rank);
  const attributes = { class: `movement ${look}`, role: "img", "aria-label": `${word} ${places}` };
  return h("small", attributes, `${arrow}${places}`);
}

/** @param {TournamentRow} row @param {Named[]} company @param {boolean} [over] */
export function entrant(row, company, over = false) {
  const away = { present: "", left: "left", absent: "away" }[row.attendance];
  const notes = [!over && (row.out ? "out" : away), row.held && "held"];
  const badges = notes.map((note) => note && badge(note));
  const name = h("span", "named", nameOf(row, company), badges);
  return h("span", "person", avatar(row), h("span", "", name, reasons(row)));
}

/** What placed a row, besides its points. @param {TournamentRow} row */
function reasons(row) {
  const { survived, rounds } = row;
  const cuts = survived !== null && rounds.length > 0 && `Survived ${plural(survived, "round")}`;
  return h("span", "reasons", cuts && h("small", "detail", cuts), tieBreak(row, "round"));
}

/** The first three, the winner in the middle. @param {Tournament} tournament */
export function podium({ standings }) {
  const steps = standings
    .slice(0, 3)
    .map((row) =>
      h(
        "li",
        { class: `step-${Math.min(row.rank, 3)}`, "data-player": row.player },
        avatar(row),
        nameOf(row, standings),
        row.held && badge("held"),
        reasons(row),
        h("div", "step", h("strong", "", row.rank), h("span", "", plural(row.points, "point"))),
      ),
    );
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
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
      h("span", "number", `${leader.percent}%`),
      h("div", "track", fill),
    );
  });
  return h("ol", { class: "leaders", "aria-label": "Furthest on" }, bars);
}
