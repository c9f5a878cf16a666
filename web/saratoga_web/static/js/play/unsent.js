// Moves that the server has yet to acknowledge, kept on the device in case the tab is closed.
import { device, tab } from "../lib/storage.js";

const RACES_KEPT = 20;

/** @typedef {import("./seat.js").Unsent} Unsent */
/** @typedef {{race: string, player?: string, moves: Unsent[]}} Entry */

/** @returns {Entry[]} */
const entries = () => device.get("unsent") ?? [];

/** @param {string} race @param {string} player */
export function loadUnsent(race, player) {
  // Pages of earlier releases left theirs with the tab.
  const left = tab.get("unsent");
  if (left?.race === race) tab.set("unsent", null);
  const found = [...entries(), left].find(
    (entry) => entry?.race === race && (entry.player ?? player) === player,
  );
  return /** @type {Unsent[]} */ (found?.moves ?? []);
}

/** @param {string} race @param {string} player @param {Unsent[]} moves */
export function saveUnsent(race, player, moves) {
  const before = entries();
  const kept = before.filter((entry) => entry.race !== race);
  if (moves.length) kept.push({ race, player, moves });
  else if (kept.length === before.length) return;
  device.set("unsent", kept.length ? kept.slice(-RACES_KEPT) : null);
}
