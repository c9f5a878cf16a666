// Why the time left has just jumped.
import { clockTime, duration } from "../lib/format.js";

// A round that an organiser ends leaves no time to speak of.
const WORTH_TELLING_MS = 2000;

/** @param {import("./session.js").Session} session
 * @returns {() => {words: string, lasting: boolean} | null} gives each piece of news once */
export function clockNews(session) {
  let before = session.race;
  let toldOfWinner = false;
  return () => {
    const { race } = session;
    const added = (race.time_limit_s ?? 0) - (before.time_limit_s ?? Infinity);
    // A heat's countdown can be begun by a win in another heat.
    const cut = race.tournament && Number(race.ends_at) < Number(before.ends_at);
    before = race;
    if (race.tournament && added > 0) {
      return { words: `The organiser has added ${duration(added)} to this round.`, lasting: true };
    }
    const won = race.grace_s && race.players.some((player) => player.status === "won");
    const left = Number(race.ends_at) - session.now();
    if (!(cut || won) || toldOfWinner || left < WORTH_TELLING_MS) return null;
    toldOfWinner = true;
    const words = cut
      ? `Someone has cleared the board. You have ${clockTime(left)} to finish.`
      : `The race has a winner. You have ${clockTime(left)} to finish.`;
    return { words, lasting: false };
  };
}
