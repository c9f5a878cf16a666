import { h } from "../lib/dom.js";
import { dailyOf, policyOf } from "../lib/race-kinds.js";
import { go, tab } from "../lib/storage.js";
import { asPlayer, fetchProfile, fetchRace, site } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { ensureIdentity, identity } from "../net/identity.js";
import { keepQueueing } from "../play/background-queue.js";
import { Results } from "../play/results.js";
import { takeSeat } from "../play/take-seat.js";
import { GAMES } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { rememberGame } from "../ui/game-choice.js";
import { nameOf, playingAs } from "../ui/names.js";
import { homeButton, showNotice, showPage } from "../ui/page.js";
import {
  dealWarning,
  hasRoom,
  isPractice,
  mySeat,
  raceCaption,
  raceTerms,
} from "../ui/race-words.js";
import { howToPlay } from "../ui/rules-dialog.js";

/** A race's own address is its invite, its table and its results. @param {string} id */
export async function showRace(id) {
  let race;
  try {
    [race] = await Promise.all([fetchRace(id), site()]);
  } catch (error) {
    const replacement = history.state?.replacement;
    if (!hasCode(error, "no_such_race") || !replacement) throw error;
    return go(replacement, { replace: true });
  }
  const policy = policyOf(race);
  const me = identity()?.id ?? "";
  if (race.tournament && race.state !== "over" && mySeat(race)) {
    go(`/t/${race.tournament}`, { replace: true });
  } else if (mySeat(race)) await sitDown(race);
  else if (race.state === "over") showResults(race);
  else if (!policy.watchable) showOthersDaily(race);
  else if (race.removed.includes(me)) showRemoved(race);
  else if (hasRoom(race)) showInvite(race);
  else if (policy.openSeats && !race.queue.some((person) => person.id === me)) showNoSeat(race);
  else go(`/watch/${id}`, { replace: true });
}

/** @param {Race} race */
async function sitDown(race) {
  // A race that has yet to start may be deleted, and a reload must then still find its way on.
  const replacement = race.state === "waiting" ? policyOf(race).replacement(race) : null;
  history.replaceState({ ...history.state, replacement }, "");
  if (race.state !== "over") rememberGame(GAMES[race.game]);
  /** @type {import("../play/queue.js").Queueing | null} */
  const queue = tab.get("queue");
  if (queue?.practising && isPractice(race)) keepQueueing(queue.game);
  else if (queue?.practising) tab.set("queue", null);
  await takeSeat(race, await ensureIdentity());
}

/** @param {Race} race */
const watchButton = ({ id }, look = "") => linkButton("Watch", `/watch/${id}`, look);

/** @param {Race} race */
function showInvite(race) {
  const host = race.players.find((player) => player.id === race.host);
  const join = async () => {
    await fetchProfile(); // Drops a token that this server no longer knows.
    // The last seat may have gone while this page was open.
    const latest = await fetchRace(race.id);
    await (hasRoom(latest) ? sitDown(latest) : showRace(race.id));
  };
  showNotice(
    "You’re invited to a race",
    h(
      "p",
      "",
      host ? [nameOf(host, []), " wants to race you at "] : "The game is ",
      h("strong", "", GAMES[race.game].title),
      ". Everyone gets the same cards, and the first to clear them wins.",
    ),
    h("p", "muted", `${race.players.length} of ${race.seats} seats taken · ${raceTerms(race)}`),
    dealWarning(race) && h("p", "warning", dealWarning(race)),
    actions(button("Join", join, "primary"), watchButton(race)),
    howToPlay(race.game),
    playingAs(),
  );
}

/** @param {Race} race */
function showNoSeat(race) {
  const queue = async () => {
    try {
      await asPlayer("POST", `/api/races/${race.id}/queue`);
    } catch (error) {
      // The race has moved on to another round, which its results lead to.
      if (!hasCode(error, "not_running")) throw error;
    }
    await showRace(race.id);
  };
  const waiting = race.state === "waiting";
  const absent = race.players.some((player) => !player.connected && player.id !== race.host);
  const seat = absent
    ? "One is held for a player who is away, and goes to the first in the queue if they stay away."
    : "Queue, and you get the first that comes free, or one in the next round.";
  showNotice(
    waiting ? "Every seat is taken" : "This race has started",
    h("p", "", waiting ? seat : "Queue and watch, and you get a seat if there is a next round."),
    actions(
      button(waiting ? "Queue for a seat" : "Queue for the next round", queue, "primary"),
      watchButton(race),
    ),
    playingAs(),
  );
}

/** @param {Race} race */
function showRemoved(race) {
  showNotice(
    "The host removed you",
    h("p", "", "You cannot take a seat in this race again, but you can watch it."),
    actions(watchButton(race, "primary"), homeButton()),
  );
}

/** @param {Race} race */
function showOthersDaily(race) {
  showNotice(
    "This is someone else’s daily",
    h("p", "", "Watching would give the cards away. You can have an attempt of your own."),
    actions(linkButton("Play today’s deal", dailyOf(race).todayPath, "primary")),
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
