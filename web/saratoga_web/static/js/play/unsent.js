// Moves that the server has yet to acknowledge, kept on the device in case the tab is closed.
import { device, tab } from "../lib/storage.js";

const RACES_KEPT = 20;

/**
 * @typedef {object} Entry
 * @property {string} race
 * @property {string} [player]
 * @property {import("./seat.js").Unsent[]} moves
 * @property {number} [home] the cards home after them
 * @property {string} [tab] where they were made
 */

/** @returns {Entry[]} */
const entries = () => device.get("unsent") ?? [];

/** @param {string} race @param {string} [player] @returns {Entry | undefined} */
export function findUnsent(race, player) {
  // Pages of earlier releases left theirs with the tab.
  return [...entries(), tab.get("unsent")].find(
    (entry) => entry?.race === race && (entry.player ?? player) === player,
  );
}

/** @param {string} race @param {string} player */
export function loadUnsent(race, player) {
  const found = findUnsent(race, player);
  if (tab.get("unsent")?.race === race) tab.set("unsent", null);
  return found?.moves ?? [];
}

/** @param {Entry} entry */
export function saveUnsent(entry) {
  const before = entries();
  const kept = before.filter(({ race }) => race !== entry.race);
  if (entry.moves.length) kept.push(entry);
  else if (kept.length === before.length) return;
  device.set("unsent", kept.length ? kept.slice(-RACES_KEPT) : null);
}
