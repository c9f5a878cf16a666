// The games played with no server. Each has a key of its own, so tabs never overwrite each other's.
import { device } from "../lib/storage.js";
import { identity } from "../net/identity.js";

/**
 * Its instants are by the device's clock.
 * @typedef {object} StoredGame
 * @property {string} id
 * @property {string} game
 * @property {number} deal
 * @property {Race["difficulty"]} difficulty null if it is not a shipped deal
 * @property {[ms: number, move: string][]} log
 * @property {number} home
 * @property {number} starts_at later by each pause that has ended
 * @property {number} saved_at
 * @property {number | null} paused_at
 * @property {boolean} [paused] at any time
 * @property {number} [ended_at]
 * @property {number} [ended_ms]
 * @property {string} [owner] its player, once the device has one
 * @property {string} [tab] the one that may play it
 */

const PREFIX = "offline.";

/** Whether the service worker is there, to open another page with no network. */
export const opensOffline = () => Boolean(navigator.serviceWorker?.controller);

/** @param {string} id @returns {StoredGame | null} */
export const findGame = (id) => device.get(PREFIX + id);

/** @param {StoredGame} game */
export function saveGame(game, saved_at = Date.now()) {
  device.set(PREFIX + game.id, { ...game, saved_at, owner: game.owner ?? identity()?.id });
}

/** @param {string} id */
export const forgetGame = (id) => device.set(PREFIX + id, null);

/** Whether storage is full or blocked, so that the game lasts only as long as this page.
 * @param {string} id */
export const isUnsaved = (id) => device.refused(PREFIX + id);

/** Oldest first. @returns {StoredGame[]} */
export function storedGames() {
  const games = device.keys(PREFIX).map((key) => device.get(key));
  return games.filter((game) => game?.log).sort((a, b) => a.saved_at - b.saved_at);
}

/** Gives games played with no account to the device's first, and removes those of one that has
 * left it. @returns how many that had been begun are removed */
export function followOwner() {
  const player = identity()?.id;
  let lost = 0;
  for (const game of storedGames()) {
    if (game.owner === player) continue;
    if (!game.owner) saveGame(game, game.saved_at);
    else {
      forgetGame(game.id);
      if (game.log.length) lost++;
    }
  }
  return lost;
}

/** The game's clock, which never falls, even if the device's is put back. @param {StoredGame} game */
export const clockOf = ({ log, starts_at, paused_at }) =>
  Math.max((paused_at ?? Date.now()) - starts_at, log.at(-1)?.[0] ?? 0);

/** @param {StoredGame} game @returns {StoredGame} */
export const ended = (game, ended_ms = clockOf(game)) => ({
  ...game,
  paused_at: null,
  ended_at: Date.now(),
  ended_ms,
});
