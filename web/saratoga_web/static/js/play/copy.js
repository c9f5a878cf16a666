// The server's last word on a practice game. A page opened offline starts from it, and is then
// just a table whose line has dropped: its moves wait, and it stays the same game.
import { identity } from "../net/identity.js";
import { ByRace } from "./by-race.js";

/** @typedef {import("./session.js").Connect} Connect
 * @typedef {{race: Race, board: BoardMessage, clockOffset: number}} Copy */

/** @type {ByRace<Copy>} */
export const copies = new ByRace("copies", 5);

/** @param {string[]} unfinished the ids of all the races that the server still has open */
export function keepCopiesOf(unfinished) {
  for (const [id] of copies.all()) if (!unfinished.includes(id)) copies.set(id, null);
}

/** @param {Connect} connect @param {() => Race} latest @param {Copy} [copy] to start from
 * @returns {Connect} */
export function keepingCopy(connect, latest, copy) {
  return (listener) => {
    let board = copy?.board;
    let clockOffset = copy?.clockOffset;
    /** @param {ServerMessage} message */
    const onMessage = (message) => {
      clockOffset = undefined;
      listener.onMessage(message);
      if (message.type === "board") board = message;
      const race = latest();
      if (race.state === "over") copies.set(race.id, null);
      else if (board && board.player === identity()?.id) {
        copies.set(race.id, { race, board, clockOffset: socket.now() - Date.now() });
      }
    };
    const socket = connect({ ...listener, onMessage });
    if (copy) {
      queueMicrotask(() => {
        listener.onMessage({ type: "race", race: copy.race, now: 0 });
        listener.onMessage(copy.board);
        listener.onLink(false);
      });
    }
    return {
      send: (message) => socket.send(message),
      close: () => socket.close(),
      now: () => (clockOffset === undefined ? socket.now() : Date.now() + clockOffset),
    };
  };
}
