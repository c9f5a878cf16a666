// Ending a race early, so that nobody waits for someone who has left.

import { AWAY_S, policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { ApiError } from "../net/http.js";
import { confirmed } from "../ui/dialog.js";

/** @param {Race} race */
const peoplePlaying = ({ players }) =>
  players.filter((player) => player.status === "playing" && !player.bot);

/** Whether people are still playing, and all of them have lost their connection.
 * @param {Race} race */
export function everyoneIsAway(race) {
  const playing = peoplePlaying(race);
  return playing.length > 0 && playing.every((player) => !player.connected);
}

/** The host may end a race. So may a guest, once the host and all still playing have left.
 * @param {Race} race @param {Player | undefined} me @param {number} now */
export function mayEnd(race, me, now) {
  if (!me || race.state !== "running" || !policyOf(race).endable) return false;
  const host = race.players.filter((player) => player.id === race.host);
  /** @param {Player} player */
  const hasLeft = ({ away_since: since }) => since !== null && now >= since + AWAY_S * 1000;
  return race.host === me.id || [...host, ...peoplePlaying(race)].every(hasLeft);
}

/** Asks for confirmation if a connected player is still playing.
 * @param {import("./session.js").Session} session */
export async function endRace(session) {
  const recorded = session.race.players.some((player) => player.bot && player.status === "playing");
  const text = [
    t("Whoever is still playing stops now, and is placed by how many cards they have cleared."),
    recorded && [" ", t("Bots and ghosts play their games out.")],
  ];
  const interrupts = peoplePlaying(session.race).some((player) => player.connected);
  if (
    interrupts &&
    !(await confirmed(t("End the race for everyone?"), text, t("End it"), "danger"))
  )
    return;
  if (!session.send({ type: "end" })) {
    throw new ApiError("offline", t("The race cannot be ended until you are connected again."));
  }
}
