import { h } from "../lib/dom.js";
import { resultTime } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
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
    const text = t("This link works once the race is over and its deal is no longer secret.");
    return showDeadEnd(t("Not yet"), text);
  }
  if (rival.paused)
    return showDeadEnd(t("No ghost to race"), t("That game was paused, so it cannot be raced."));
  const game = link(GAMES[race.game].title, `/how/${race.game}`);
  const start = () => enter(`/api/races/${id}/ghost`, { player: playerId }, { ready: true });

  const name = nameOf(rival, []);
  const feat =
    rival.time_ms === null
      ? t("Can you beat {count, plural, one {# card} other {# cards}}?", { count: rival.home })
      : t("Can you beat {time}?", { time: resultTime(rival.time_ms) });
  const fate = rival.ruled ? t("Its result does not count.") : t("Its result is held for review.");
  const story = rival.held
    ? [rich("{name} played it at {game}.", { name, game }), " ", fate]
    : rival.assisted
      ? rich("That is what {name} managed at {game} with hints.", { name, game })
      : rich("That is what {name} managed at {game}.", { name, game });
  showNotice(
    rival.held ? t("Can you beat this game?") : feat,
    h("p", "", story),
    h("p", "muted", t("You get the same cards, and their recorded game races you move for move.")),
    actions(button(t("Race the ghost"), start, "primary")),
    playingAs(),
  );
  document.querySelector(".page")?.append(await ghostTable(id, playerId));
}
