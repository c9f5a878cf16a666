// A race's page for someone who has no seat in it, or has one no longer.

import { h } from "../lib/dom.js";
import { AWAY_S, dailyOf, policyOf } from "../lib/race-kinds.js";
import { rich, t } from "../lib/words.js";
import { hasCode } from "../net/http.js";
import { GAMES } from "../rules/games.js";
import { callAttention } from "../ui/attention.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { nameOf, playingAs } from "../ui/names.js";
import { homeButton, showDeadEnd, showNotice } from "../ui/page.js";
import { dealWarning, hasRoom, raceTerms, wasDropped, wasRemoved } from "../ui/race-words.js";
import { howToPlay } from "../ui/rules-dialog.js";
import { joinQueue, placeInQueue, queueLabel, takesQueue } from "../watch/seat-queue.js";

/** @param {Race} race */
const watchButton = ({ id }, look = "") => linkButton(t("Watch"), `/watch/${id}`, look);

/**
 * @param {Race} race one that is not over
 * @param {{join: () => unknown, lookAgain: () => unknown}} steps
 */
export function showUnseated(race, { join, lookAgain }) {
  const policy = policyOf(race);
  if (race.open_until) showOthersChallenge();
  else if (!policy.watchable) showOthersDaily(race);
  else if (wasRemoved(race)) showRemoved(race);
  else if (hasRoom(race)) showInvite(race, join);
  else if (policy.openSeats && !placeInQueue(race)) showNoSeat(race, lookAgain);
  else location.replace(`/watch/${race.id}`);
}

/** @param {Race} race @param {() => unknown} join */
function showInvite(race, join) {
  const host = race.players.find((player) => player.id === race.host);
  const game = h("strong", "", GAMES[race.game].title);
  const taken = t("{count} of {seats, plural, one {# seat} other {# seats}} taken", {
    count: race.players.length,
    seats: race.seats,
  });
  showNotice(
    t("You’re invited to a race"),
    h(
      "p",
      "",
      host
        ? rich("{name} wants to race you at {game}.", { name: nameOf(host, []), game })
        : rich("The game is {game}.", { game }),
      " ",
      t("Everyone gets the same cards, and the first to clear them wins."),
    ),
    h("p", "muted", `${taken} · ${raceTerms(race)}`),
    dealWarning(race) && h("p", "warning", dealWarning(race)),
    actions(button(t("Join"), join, "primary"), watchButton(race)),
    howToPlay(race.game),
    playingAs(),
  );
}

/** @param {Race} race @param {() => unknown} lookAgain */
function showNoSeat(race, lookAgain) {
  const queue = async () => {
    try {
      await joinQueue(race);
    } catch (error) {
      // The race is over, and its results page links to the next round.
      if (!hasCode(error, "not_running")) throw error;
    }
    await lookAgain();
  };
  const lostSeat = wasDropped(race);
  const [title, cause] = lostSeat ? howSeatWasLost(race) : whyNoSeat(race);
  const open = takesQueue(race);
  const outlook =
    race.state === "waiting"
      ? t("Queue, and you get the first that comes free, or one in the next round.")
      : t("Queue and watch, and you get a seat if there is a next round.");
  const shut = t(
    "It is listed for anyone to watch, so it takes no queue. To play next time, ask a player for the next round’s link.",
  );
  showNotice(
    title,
    h("p", "", cause, " ", open ? outlook : shut),
    actions(
      open && button(queueLabel(race), queue, "primary"),
      watchButton(race, open ? "" : "primary"),
    ),
    open && playingAs(),
  );
  if (lostSeat) callAttention(title);
}

/** @param {Race} race */
function howSeatWasLost({ state }) {
  return state === "waiting"
    ? [
        t("Your seat went to someone else"),
        t(
          `A seat is held for only {seconds, plural, one {# second} other {# seconds}} while its
          player is away and others queue.`,
          { seconds: AWAY_S },
        ),
      ]
    : [
        t("The race started without you"),
        t("You were away, and it began with those who were there."),
      ];
}

/** @param {Race} race */
function whyNoSeat({ state, players, host, returning_host: returning }) {
  if (state !== "waiting") return [t("This race has started"), ""];
  const absent = players.some(({ id, connected }) => !connected && id !== host && id !== returning);
  return [t("Every seat is taken"), absent ? t("One is held for a player who is away.") : ""];
}

/** @param {Race} race */
function showRemoved(race) {
  showNotice(
    t("The host removed you"),
    h("p", "", t("You cannot take a seat in this race again, but you can watch it.")),
    actions(watchButton(race, "primary"), homeButton()),
  );
}

function showOthersChallenge() {
  showDeadEnd(
    t("This challenge is between two others"),
    t(
      "Its cards stay secret until both have played. If it is yours, open it where you are signed in.",
    ),
  );
}

/** @param {Race} race */
function showOthersDaily(race) {
  showNotice(
    t("This is someone else’s daily"),
    h("p", "", t("Watching would give the cards away. You can have an attempt of your own.")),
    actions(linkButton(t("Play today’s deal"), dailyOf(race).todayPath, "primary")),
  );
}
