// The big screen before the start: the QR code, and who has come.

import { cardFan } from "../art/face.js";
import { h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { avatar } from "../ui/avatar.js";
import { nameOf } from "../ui/names.js";
import { invitation } from "./screen-parts.js";
import { teamColour, teamMark } from "./teams.js";

const CROWD = 18;

/** @param {Tournament} tournament */
export function welcome(tournament) {
  const { arrivals, total, teams } = tournament;
  const count = rich("{count, plural, one {<big>#</big> player} other {<big>#</big> players}}", {
    count: total,
    big: (figure) => h("strong", "", figure),
  });
  const people = total ? chips(arrivals, tournament) : cardFan(["JC", "QH", "KS"]);
  return h(
    "div",
    `scene welcome ${teams ? "with-teams" : ""}`,
    invitation(tournament, t("Scan to play")),
    h(
      "section",
      "plate",
      h("h2", "", total ? count : t("Be the first to join")),
      total === 1 && h("p", "muted", t("It needs a second player to start.")),
      teams ? lineUps(tournament, teams) : people,
    ),
  );
}

/** @param {Arrival[]} people @param {Tournament} tournament */
function chips(people, { arrivals, standings, total }) {
  const items = people.map((each) => {
    const handicap = standings.find(({ player }) => player === each.id)?.handicap;
    return h(
      "li",
      { class: each === arrivals[0] ? "newest" : null, "data-player": each.id },
      avatar(each),
      nameOf(each, arrivals),
      handicap ? h("small", "muted", `× ${percent(handicap)}`) : null,
    );
  });
  return h("ul", `arrivals ${total > CROWD ? "crowd" : ""}`, items);
}

/** @param {Tournament} tournament @param {string[]} teams */
function lineUps(tournament, teams) {
  const { arrivals, team_standings } = tournament;
  const panels = teams.map((team) => {
    const size = team_standings.find((row) => row.team === team)?.size ?? 0;
    const members = arrivals.filter((each) => each.team === team);
    return h(
      "section",
      { class: `line-up ${teamColour(tournament, team)}`, "data-key": team, "aria-label": team },
      h("h3", "", teamMark(tournament, team), h("span", "number", size)),
      chips(members, tournament),
    );
  });
  const columns = Math.ceil(Math.sqrt(teams.length));
  return h("div", { class: "line-ups", "data-columns": columns }, panels);
}
