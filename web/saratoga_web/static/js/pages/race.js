import { ResultsOrWait } from "../challenges/results.js";
import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { fetchProfile, fetchRace, site } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { ensureIdentity, refuseIfSignedOut } from "../net/identity.js";
import { keepQueueing } from "../play/background-queue.js";
import { copies } from "../play/copy.js";
import { takeSeat } from "../play/take-seat.js";
import { showUnseated } from "../play/unseated.js";
import { GAMES } from "../rules/games.js";
import { callAttention, withdrawCall } from "../ui/attention.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { rememberGame } from "../ui/game-choice.js";
import { followNames } from "../ui/names.js";
import {
  homeButton,
  showDeadEnd,
  showExpired,
  showFailure,
  showNotice,
  showPage,
} from "../ui/page.js";
import {
  hasRoom,
  hasStarted,
  isPractice,
  mySeat,
  raceCaption,
  wasRemoved,
} from "../ui/race-words.js";

const CALLED_OFF = t("It was declined, withdrawn or left to expire before anyone had played.");

/** Shows the invite, the table or the results, as the race and the visitor require.
 * @param {string} id */
export async function showRace(id) {
  let race;
  try {
    [race] = await Promise.all([fetchRace(id), site()]);
  } catch (error) {
    const copy = copies.get(id);
    if (copy && hasCode(error, "offline")) return sitDown(copy.race, copy);
    if (hasCode(error, "no_such_race")) copies.set(id, null);
    const replacement = history.state?.replacement;
    if (!hasCode(error, "no_such_race") || !replacement) throw error;
    return location.replace(replacement);
  }
  await present(race);
}

/** @param {Race} race */
async function present(race) {
  const { id } = race;
  followNames(race.generated_names, race.players);
  const join = async () => {
    await fetchProfile(); // Drops a token that this server no longer knows.
    // The last seat may have gone while this page was open.
    const latest = await fetchRace(id);
    await (hasRoom(latest) ? sitDown(latest) : present(latest));
  };
  const event = policyOf(race).event(race);
  if (event && race.state !== "over" && mySeat(race)) location.replace(event[1]);
  else if (mySeat(race)) await sitDown(race);
  else if (race.state === "over") showResults(race);
  else showUnseated(race, { join, lookAgain: () => showRace(id) });
}

/** @param {Race} race @param {import("../play/copy.js").Copy} [copy] */
async function sitDown(race, copy) {
  // The server may delete a race that has not started. A reload then goes to this address instead.
  const replacement = hasStarted(race) ? null : policyOf(race).replacement(race);
  history.replaceState({ ...history.state, replacement }, "");
  if (race.state !== "over") rememberGame(GAMES[race.game]);
  /** @type {import("../play/queue.js").Queueing | null} */
  const queue = tab.get("queue");
  if (queue?.practising && isPractice(race)) keepQueueing(queue.game);
  else if (queue?.practising) tab.set("queue", null);
  const { session } = takeSeat(race, await ensureIdentity(), {
    copy,
    onLost: (refusal) => showLoss(session, refusal).catch(showFailure),
  });
}

/** @param {import("../play/session.js").Session} session @param {Refusal} refusal */
async function showLoss(session, { code, message, removed }) {
  const { race } = session;
  withdrawCall();
  refuseIfSignedOut();
  if (code === "no_such_race") return moveOn(session);
  if (code === "replaced") return showElsewhere();
  if (code === "race_full" || code === "forbidden") {
    // Only the race itself says whether the player was removed or the seats were taken.
    const latest = await fetchRace(race.id);
    if (removed || code === "race_full" || wasRemoved(latest)) return present(latest);
  }
  const watch = policyOf(race).watchable && linkButton(t("Watch"), `/watch/${race.id}`, "primary");
  showNotice(t("You cannot play in this race"), h("p", "", message), actions(watch, homeButton()));
}

/** Leaves a race that the server has deleted, for its replacement if it has one.
 * @param {import("../play/session.js").Session} session */
function moveOn({ race, me }) {
  const replacement = policyOf(race).replacement(race);
  if (race.open_until) return showDeadEnd(t("This challenge is off"), CALLED_OFF);
  if (!replacement) return showExpired();
  // A hidden tab does not rejoin the queue, where it would keep every next opponent waiting.
  if (document.hidden && race.players.length > 1 && !me?.ready) showMissed(replacement);
  else location.replace(replacement);
}

/** @param {string} queuePath */
function showMissed(queuePath) {
  showNotice(
    t("You missed a match"),
    h("p", "", t("An opponent came and went while you were in another tab. It cost you nothing.")),
    actions(
      button(t("Find another opponent"), () => location.replace(queuePath), "primary"),
      homeButton(),
    ),
  );
  callAttention(t("You missed a match"));
}

export function showElsewhere() {
  showNotice(
    t("You’re playing in another tab"),
    h("p", "", t("Your seat moved to another tab or device, and your game went with it.")),
    actions(
      button(t("Play here instead"), () => location.reload(), "primary"),
      homeButton(),
    ),
  );
}

/** @param {Race} race */
function showResults(race) {
  const results = new ResultsOrWait();
  const { title } = GAMES[race.game];
  results.draw(race);
  showPage(
    t("{game} results", { game: title }),
    h("header", "page-head centred", h("h1", "", title), h("p", "", raceCaption(race))),
    h("section", "panel narrow", results.element),
  );
}
