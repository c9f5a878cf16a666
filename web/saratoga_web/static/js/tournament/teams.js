// Teams, as the page and the screen show them.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, dataTable } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";

/** @typedef {{teams: string[] | null}} WithTeams */

/** The class that sets `--seat` to a team's colour. @param {WithTeams} terms @param {string} team */
export const teamColour = ({ teams }, team) => `colour-${teams?.indexOf(team)}`;

/** A team's name, on its colour. @param {WithTeams} terms @param {string} team */
export const teamMark = (terms, team) =>
  h("span", `team-mark ${teamColour(terms, team)}`, verbatim(team));

/** They are averages, so need not be whole. @param {number} points */
export const teamPoints = (points) => points.toLocaleString("en", { maximumFractionDigits: 2 });

/** Several if they tie, and none unless it was played to its end. @param {Tournament} tournament */
export const winningTeams = ({ winning_teams, team_standings }) =>
  team_standings.filter(({ team }) => winning_teams.includes(team));

/** @param {Tournament} tournament @param {string | null} [own] the visitor's team */
export function teamTable(tournament, own) {
  const scored = tournament.team_standings[0].rounds.length > 0;
  const rows = tournament.team_standings.map(({ rank, team, size, points }) => {
    const cells = [teamMark(tournament, team), size.toLocaleString("en")];
    return { cells: scored ? [rank, ...cells, teamPoints(points)] : cells, mine: team === own };
  });
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    ["Team", "grow"],
    ["Players", "number"],
    ["Points", "number total"],
  ];
  return dataTable("Teams", scored ? columns : columns.slice(1, 3), rows);
}

/** A button for each team but `own`.
 * @param {Tournament} tournament @param {string | null} own @param {(team: string) => unknown} choose */
export function teamChoices(tournament, own, choose) {
  const sizes = new Map(tournament.team_standings.map(({ team, size }) => [team, size]));
  const others = (tournament.teams ?? []).filter((team) => team !== own);
  const buttons = others.map((team) => {
    const size = h("small", "", plural(sizes.get(team) ?? 0, "player"));
    // Keyed, so that a redraw keeps the button under a finger while others join.
    return button([teamMark(tournament, team), " ", size], () => choose(team), "", {
      "data-key": team,
    });
  });
  return h("div", { class: "team-choices", role: "group", "aria-label": "Choose a team" }, buttons);
}
