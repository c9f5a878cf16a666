// Ending a race early, so that nobody waits for someone who has left.
import { policyOf } from "../lib/race-kinds.js";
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

/** @param {Race} race @param {Player} [me] */
export function mayEnd(race, me) {
  if (!me || race.state !== "running" || !policyOf(race).endable) return false;
  const host = race.players.find((player) => player.id === race.host);
  return host?.id === me.id || ![host, ...peoplePlaying(race)].some((player) => player?.connected);
}

/** Asks first if it would stop anybody who is there. @param {import("./session.js").Session} session */
export async function endRace(session) {
  const text = "Whoever is still playing stops now, and is placed by their cards home.";
  const interrupts = peoplePlaying(session.race).some((player) => player.connected);
  if (interrupts && !(await confirmed("End the race for everyone?", text, "End it", "danger")))
    return;
  if (!session.send({ type: "end" })) {
    throw new ApiError("offline", "The race cannot be ended until you are connected again.");
  }
}
