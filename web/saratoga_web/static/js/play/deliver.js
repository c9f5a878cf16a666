import { RaceSocket } from "../net/socket.js";
import { rulesOf } from "../rules/games.js";
import { toast } from "../ui/notices.js";
import { Session } from "./session.js";

/**
 * Sends the moves that a closed tab left on this device, with no table on show.
 * @param {Race} race @param {Identity} player
 * @param {string} [tab] that made them. If it is only offline, it then keeps its seat
 * @returns {Promise<void>} once they are stored or refused, or the line has dropped
 */
export function deliverUnsent(race, { id, token }, tab) {
  const rules = rulesOf(race.game);
  /** @type {import("./session.js").Connect} */
  const connect = (listener) => new RaceSocket(race.id, { type: "join", token, tab }, listener);
  return new Promise((resolve) => {
    const finish = () => {
      session.close();
      resolve();
    };
    const session = new Session(race, rules, { id, tab }, connect, {
      onRace: () => session.online || finish(),
      // The first board is drawn before the moves are taken up, so look once that is done.
      onBoard: () => queueMicrotask(() => session.seat.unacknowledged.length || finish()),
      onHint: () => {},
      onRefusal: toast,
      onEnd: finish,
    });
  });
}
