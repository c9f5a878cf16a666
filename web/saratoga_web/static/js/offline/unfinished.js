// The games that can be played on with no server.
import { copies } from "../play/copy.js";
import { findUnsent } from "../play/unsent.js";
import { boardHome } from "../rules/position.js";
import { sendWhenOnline } from "./send.js";
import { ended, findGame, saveGame, storedGames } from "./store.js";

export { keepCopiesOf } from "../play/copy.js";

/** This device's own games, and then its copies of the server's. Each lot is newest first. */
export function unfinishedGames() {
  const own = storedGames()
    .filter(({ ended_at }) => !ended_at)
    .map(({ id, game, deal, home }) => ({
      id,
      game,
      deal,
      home,
      path: `/offline/${id}`,
      onDevice: true,
    }));
  const copied = copies.all().map(([id, { race, board }]) => {
    const home = findUnsent(id, board.player)?.home ?? boardHome(board.board);
    return { id, game: race.game, deal: race.deal, home, path: `/r/${id}`, onDevice: false };
  });
  return [...copied, ...own].reverse();
}

/** Resigns a game that is not on this page. @param {string} id */
export function giveUpGame(id) {
  const game = findGame(id);
  if (!game || game.ended_at) return;
  saveGame(ended({ ...game, paused_at: game.paused_at ?? game.saved_at }));
  sendWhenOnline();
}
