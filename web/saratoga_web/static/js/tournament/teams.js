// Teams, as the page and the screen show them.

import { h } from "../lib/dom.js";
import { number } from "../lib/language.js";
import { t } from "../lib/words.js";
import { button, dataTable } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { playerCount } from "./words.js";

/** @typedef {{teams: string[] | null}} WithTeams */

/** The class that sets `--seat` to a team's colour. @param {WithTeams} terms @param {string} team */
export const teamColour = ({ teams }, team) => `colour-${teams?.indexOf(team)}`;

/** A team's name, on its colour. @param {WithTeams} terms @param {string} team */
export const teamMark = (terms, team) =>
  h("span", `team-mark ${teamColour(terms, team)}`, verbatim(team));

/** A team's points are averages, so need not be whole. @param {number} points */
export const rounded = (points) => Math.round(points * 100) / 100;

/** @param {number} points */
export const teamPoints = (points) => number(rounded(points));

/** Several if they tie, and none unless it was played to its end. @param {Tournament} tournament */
export const winningTeams = ({ winning_teams, team_standings }) =>
  team_standings.filter(({ team }) => winning_teams.includes(team));

/** @param {Tournament} tournament @param {string | null} [own] the visitor's team */
export function teamTable(tournament, own) {
  const scored = tournament.team_standings[0].rounds.length > 0;
  const rows = tournament.team_standings.map(({ rank, team, size, points }) => {
    const cells = [teamMark(tournament, team), number(size)];
    return { cells: scored ? [rank, ...cells, teamPoints(points)] : cells, mine: team === own };
  });
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    [t("Team"), "grow"],
    [t("Players"), "number"],
    [t("Points"), "number total"],
  ];
  return dataTable(t("Teams"), scored ? columns : columns.slice(1, 3), rows);
}

/** A button for each team but `own`.
 * @param {Tournament} tournament @param {string | null} own @param {(team: string) => unknown} choose */
export function teamChoices(tournament, own, choose) {
  const sizes = new Map(tournament.team_standings.map(({ team, size }) => [team, size]));
  const others = (tournament.teams ?? []).filter((team) => team !== own);
  const buttons = others.map((team) => {
    const size = h("small", "", playerCount(sizes.get(team) ?? 0));
    // Keyed, so that a redraw keeps the button under a finger while others join.
    return button([teamMark(tournament, team), " ", size], () => choose(team), "", {
      "data-key": team,
    });
  });
  return h(
    "div",
    { class: "team-choices", role: "group", "aria-label": t("Choose a team") },
    buttons,
  );
}
