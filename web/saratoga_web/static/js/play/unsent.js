// Moves that the server has yet to acknowledge, kept on the device in case the tab is closed.
import { device } from "../lib/storage.js";

const RACES_KEPT = 20;

/**
 * @typedef {object} Entry
 * @property {string} race
 * @property {string} player
 * @property {import("./seat.js").Unsent[]} moves
 * @property {number} home the cards home after them
 * @property {string} [tab] where they were made
 */

/** @returns {Entry[]} */
const entries = () => device.get("unsent") ?? [];

/** @param {string} race @param {string} [player] @returns {Entry | undefined} */
export function findUnsent(race, player) {
  return entries().find((entry) => entry.race === race && entry.player === player);
}

/** Whether storage is full or blocked, so that they last only as long as this page. */
export const hasUnsavedMoves = () => device.refused("unsent") && entries().length > 0;

/** @param {Entry} entry */
export function saveUnsent(entry) {
  const before = entries();
  const kept = before.filter(({ race }) => race !== entry.race);
  if (entry.moves.length) kept.push(entry);
  else if (kept.length === before.length) return;
  device.set("unsent", kept.length ? kept.slice(-RACES_KEPT) : null);
}
