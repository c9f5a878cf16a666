// The big screen after a round, and after the last.

import { h } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { avatar } from "../ui/avatar.js";
import { nameOf, verbatim } from "../ui/names.js";
import { inTurn, plate, ROWS, ranking, side, teamRanking } from "./screen-parts.js";
import { podium } from "./standings.js";
import { lacksPlayers } from "./status.js";
import { rounded, teamMark } from "./teams.js";
import { playerCount, pointCount } from "./words.js";

const STEPS = 3;
const WALL = 12;

/** @param {Tournament} tournament */
export function interval(tournament) {
  const { standings, teams, team_standings, format, remaining, total, next_game } = tournament;
  const field =
    format === "knockout"
      ? t("{remaining} of {total} left", { remaining, total })
      : playerCount(total);
  const next =
    next_game && !lacksPlayers(tournament) && t("Next: {game}", { game: GAMES[next_game].title });
  const caption = [h("span", "", teams ? t("Teams") : field), h("span", "", next)];
  const table = teams
    ? teamRanking(inTurn(team_standings, ROWS), tournament)
    : ranking(standings.slice(0, ROWS), tournament);
  const more = players(teams ? standings : standings.slice(ROWS), tournament, teams && field);
  return h("div", "scene interval", plate(caption, table), side(tournament, more));
}

/** @param {TournamentRow[]} rows @param {Tournament} tournament @param {Child} caption */
function players(rows, tournament, caption) {
  return (/** @type {number} */ room) =>
    rows.length > 0 && plate(caption, ranking(inTurn(rows, room), tournament, t("More standings")));
}

/** @param {Tournament} tournament */
export function finale(tournament) {
  const { standings, winning_teams } = tournament;
  const suits = [..."♠♥♣♦♥♠♦♣♠♥♣♦"].map((suit) => h("i", "", suit));
  const confetti = h("div", { class: "confetti", "aria-hidden": "true" }, suits);
  if (winning_teams.length) return h("div", "scene finale", confetti, teamFinale(tournament));
  const [honoured, others] = honours(standings);
  const stage = honoured.length > STEPS ? champions(honoured, tournament) : podium(tournament);
  const beside = side(tournament, players(others, tournament, null));
  return h("div", "scene finale", confetti, stage, beside);
}

/** Those who are shown large, and the rest. A shared place is never split between the two.
 * @template {{rank: number}} Row @param {Row[]} rows */
function honours(rows) {
  const crowded = rows[STEPS]?.rank;
  const count = rows.filter(({ rank }) => rank === 1 || !(rank >= crowded)).length;
  return [rows.slice(0, count), rows.slice(count)];
}

/** @param {TournamentRow[]} rows @param {Tournament} tournament */
function champions(rows, { standings, champion_count }) {
  const items = rows.map((row) =>
    h("li", { "data-player": row.player }, avatar(row), nameOf(row, standings)),
  );
  const unnamed = champion_count - rows.length;
  return wall(items, unnamed > 0 && t("and {count} more", { count: unnamed }), rows[0].points);
}

/** For more winners than a podium holds. @param {Child[]} items @param {Child} more
 * @param {number} points */
function wall(items, more, points) {
  return h(
    "section",
    `champions-wall ${items.length > WALL ? "crowd" : ""}`,
    h("ul", { "aria-label": t("Champions") }, items, more && h("li", "", more)),
    h(
      "div",
      "wall-step",
      h("strong", "", t("First place")),
      h(
        "span",
        "",
        t("{count, plural, one {# point} other {# points}} each", { count: rounded(points) }),
      ),
    ),
  );
}

/** @param {Tournament} tournament */
function teamFinale(tournament) {
  const [honoured, others] = honours(tournament.team_standings);
  const steps = honoured.map(({ rank, team, points }) =>
    h(
      "li",
      { class: `step-${rank}`, "data-key": team },
      teamMark(tournament, team),
      honoured.length <= STEPS &&
        h("div", "step", h("strong", "", rank), h("span", "", pointCount(rounded(points)))),
    ),
  );
  const stage =
    honoured.length > STEPS
      ? wall(steps, null, honoured[0].points)
      : h("ol", { class: "podium", "aria-label": t("Podium") }, steps);
  const room = others.length ? ROWS / 2 : ROWS;
  const teams =
    others.length > 0 && plate(t("Teams"), teamRanking(inTurn(others, room), tournament));
  const people = players(tournament.standings, tournament, t("Players"))(room);
  return [stage, h("aside", "screen-side", teams, people)];
}

/** Who has won, for the heading. @param {Tournament} tournament @returns {Child} */
export function victory({ winning_teams: teams, champions, champion_count: count }) {
  if (teams.length > 1)
    return t("{count, plural, one {# team shares} other {# teams share}} first place!", {
      count: teams.length,
    });
  if (teams.length) return rich("Winners: {team}", { team: verbatim(teams[0]) });
  if (count > 1) return t("{count, plural, one {# champion} other {# champions}}!", { count });
  return champions.length === 1 && rich("{name} wins!", { name: verbatim(champions[0].name) });
}
