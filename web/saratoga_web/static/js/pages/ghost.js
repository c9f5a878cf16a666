import { h } from "../lib/dom.js";
import { plural, resultTime } from "../lib/format.js";
import { fetchRace } from "../net/api.js";
import { ghostTable } from "../progress/ghost-table.js";
import { GAMES } from "../rules/games.js";
import { actions, button, link } from "../ui/controls.js";
import { followNames, nameOf, playingAs } from "../ui/names.js";
import { enter } from "../ui/new-race.js";
import { showDeadEnd, showNotFound, showNotice } from "../ui/page.js";
import { isReplayable } from "../ui/race-words.js";

/** @param {string} id @param {string} playerId */
export async function showGhost(id, playerId) {
  const race = await fetchRace(id);
  followNames(race.generated_names, race.players);
  const rival = race.players.find((player) => player.id === playerId);
  if (!rival) return showNotFound();
  if (!isReplayable(race)) {
    const text = "This link works once the race is over and its deal is no longer secret.";
    return showDeadEnd("Not yet", text);
  }
  const game = link(GAMES[race.game].title, `/how/${race.game}`);
  const start = () => enter(`/api/races/${id}/ghost`, { player: playerId }, { ready: true });
  const feat = rival.time_ms === null ? plural(rival.home, "card") : resultTime(rival.time_ms);
  const who = nameOf(rival, []);
  const fate = rival.ruled ? "does not count" : "is held for review";
  showNotice(
    `Can you beat ${rival.held ? "this game" : feat}?`,
    rival.held
      ? h("p", "", who, " played it at ", game, `. Its result ${fate}.`)
      : h(
          "p",
          "",
          "That is what ",
          who,
          " managed at ",
          game,
          rival.assisted && " with hints",
          ".",
        ),
    h("p", "muted", "You get the same cards, and their recorded game races you move for move."),
    actions(button("Race the ghost", start, "primary")),
    playingAs(),
  );
  document.querySelector(".page")?.append(await ghostTable(id, playerId));
}
