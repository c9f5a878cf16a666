import { h } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { fetchProfile, fetchRace, site } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { ensureIdentity } from "../net/identity.js";
import { Results } from "../play/results.js";
import { takeSeat } from "../play/take-seat.js";
import { GAMES } from "../rules/games.js";
import { actions, button, link, linkButton } from "../ui/controls.js";
import { nameOf, playingAs } from "../ui/names.js";
import { showNotice, showPage } from "../ui/page.js";
import { dealWarning, hasRoom, mySeat, raceCaption, raceTerms } from "../ui/race-words.js";

/** A race's own address is its invite, its table and its results. @param {string} id */
export async function showRace(id) {
  let race;
  try {
    [race] = await Promise.all([fetchRace(id), site()]);
  } catch (error) {
    const queue = tab.get("queue");
    if (!hasCode(error, "no_such_race") || queue?.id !== id) throw error;
    return location.replace(`/match/${queue.game}`);
  }
  if (mySeat(race)) takeSeat(race, await ensureIdentity());
  else if (race.state === "over") showResults(race);
  else if (race.day) showOthersDaily(race);
  else if (hasRoom(race)) showInvite(race);
  else location.replace(`/watch/${id}`);
}

/** @param {Race} race */
function showInvite(race) {
  const game = GAMES[race.game];
  const host = race.players.find((player) => player.id === race.host);
  const join = async () => {
    await fetchProfile(); // Drops a token that this server no longer knows.
    takeSeat(race, await ensureIdentity());
  };
  showNotice(
    "You’re invited to a race",
    h(
      "p",
      "",
      host ? [nameOf(host, []), " wants to race you at "] : "The game is ",
      link(game.title, `/how/${game.id}`),
      ". Everyone gets the same cards, and the first to clear them wins.",
    ),
    h("p", "muted", `${race.players.length} of ${race.seats} seats taken · ${raceTerms(race)}`),
    dealWarning(race) && h("p", "warning", dealWarning(race)),
    actions(button("Join", join, "primary"), linkButton("Watch", `/watch/${race.id}`)),
    playingAs(),
  );
}

/** @param {Race} race */
function showOthersDaily({ game }) {
  showNotice(
    "This is someone else’s daily",
    h("p", "", "Watching would give the cards away. You can have an attempt of your own."),
    actions(linkButton("Play today’s deal", `/daily/${game}`, "primary")),
  );
}

/** @param {Race} race */
function showResults(race) {
  const results = new Results();
  const { title } = GAMES[race.game];
  results.draw(race);
  showPage(
    `${title} results`,
    h("header", "page-head centred", h("h1", "", title), h("p", "", raceCaption(race))),
    h("section", "panel narrow", results.element),
  );
}
