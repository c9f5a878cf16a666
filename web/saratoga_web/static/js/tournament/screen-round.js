// The big screen while a round is played.

import { h, update } from "../lib/dom.js";
import { ordinal, percent } from "../lib/format.js";
import { number } from "../lib/language.js";
import { t } from "../lib/words.js";
import { avatar } from "../ui/avatar.js";
import { nameOf } from "../ui/names.js";
import { score } from "../ui/race-words.js";
import { progressOfRound, SCORES_ONLY } from "./live-panel.js";
import { inTurn, plate, side, teamRanking, track } from "./screen-parts.js";
import { teamColour, teamMark } from "./teams.js";

const FINISHES = 4;

// Kept, because building them afresh would take the boards off the page at every tick.
const play = h("div", "scene play");
const boardsColumn = h("div", "screen-boards");

/** @param {Tournament} tournament @param {LiveMessage} live
 * @param {import("./boards.js").LeaderBoards} boards @param {boolean} hasBoards */
export function roundScene(tournament, live, boards, hasBoards) {
  const { teams, team_standings, latest_round: round } = tournament;
  const count = progressOfRound(live);
  /** @param {number} rows */
  const teamsSoFar = (rows) =>
    plate(
      team_standings[0].rounds.length ? t("Teams before this round") : t("Teams"),
      teamRanking(inTurn(team_standings, rows), tournament),
    );
  /** @param {number} rows */
  const leaders = (rows) => plate(t("Furthest on"), bars(live.leaders.slice(0, rows), tournament));
  const caption = [count, boards.lateness].filter(Boolean).map((text) => h("span", "", text));
  play.classList.toggle("no-boards", !hasBoards);
  if (hasBoards) {
    const watched = h("p", "plate muted split screen-caption", caption);
    update(boardsColumn, watched, boards.element);
    update(play, boardsColumn, side(tournament, teams ? teamsSoFar : leaders));
  } else {
    const why = round?.scores_only && h("p", "muted screen-caption", SCORES_ONLY);
    const progress = plate(caption, bars(live.leaders, tournament), why);
    update(play, progress, side(tournament, teams ? teamsSoFar : () => tally(live)));
  }
  return [play, ticker(live, tournament)];
}

/** @param {Contender[]} leaders @param {Tournament} tournament */
function bars(leaders, tournament) {
  const items = leaders.map((leader) => {
    const { player, team, handicap } = leader;
    return h(
      "li",
      { class: team ? teamColour(tournament, team) : null, "data-player": player },
      avatar(leader),
      h(
        "span",
        "screen-runner",
        nameOf(leader, leaders),
        team && teamMark(tournament, team),
        handicap && h("small", "muted", `× ${percent(handicap)}`),
      ),
      h("span", "number", percent(leader.percent)),
      track(leader.percent),
    );
  });
  // Translators: the players who are nearest to a win.
  return h("ol", { class: "leaders", "aria-label": t("Furthest on") }, items);
}

/** @param {LiveMessage} live */
function tally({ cleared, players }) {
  const dial = h("div", "screen-dial", h("strong", "", number(cleared)));
  dial.style.setProperty("--share", `${(100 * cleared) / players}%`);
  // Translators: under the number of players who have won their game.
  return h("section", "plate screen-tally", dial, h("p", "", t("Cleared the board")));
}

/** The order of finishing is a place only when raw times decide the round.
 * @param {LiveMessage} live @param {Tournament} tournament */
function ticker({ finishers, cleared }, { format }) {
  const relaxed = format === "relaxed";
  const items = finishers.slice(0, FINISHES).map((each, index) =>
    h(
      "li",
      { "data-player": each.player },
      // Translators: beside a player who has won their game. Keep it short.
      h("span", "position", relaxed || each.handicap ? t("Cleared") : ordinal(cleared - index)),
      nameOf(each, finishers),
      !relaxed && h("span", "number", score(each, each)),
    ),
  );
  const nobody = h("li", "muted", t("Nobody has cleared the board yet"));
  return h("ol", { class: "plate ticker", "aria-label": t("Finishes") }, cleared ? items : nobody);
}
