import { showChallenge } from "../challenges/lobby.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { showWaiting } from "../ui/page.js";
import { showDailyTerms } from "./daily-terms.js";
import { showLobby } from "./lobby.js";
import { showQueue } from "./queue.js";

function showDealing() {
  showWaiting(t("Dealing…"));
  return () => {};
}

const ROOMS = {
  challenge: showChallenge,
  lobby: showLobby,
  queue: showQueue,
  terms: showDailyTerms,
  none: showDealing,
};

/** Shows what comes before the start. @param {import("./session.js").Session} session
 * @returns {() => void} its redrawing */
export function showWaitingRoom(session) {
  return ROOMS[policyOf(session.race).waitingRoom](session);
}
