import { device } from "../lib/storage.js";
import { chosenDifficulty } from "../ui/difficulty.js";
import { forgetGame, saveGame, storedGames } from "./store.js";

const UNTOUCHED_KEPT_MS = 86_400_000;

/** One that this device has not dealt, until it has dealt them all.
 * @param {string} game @param {number[]} choices */
function freshDeal(game, choices) {
  const key = `dealt.${game}`;
  /** @type {number[]} */
  let dealt = device.get(key) ?? [];
  if (choices.every((deal) => dealt.includes(deal))) {
    dealt = dealt.filter((deal) => !choices.includes(deal));
  }
  const fresh = choices.filter((deal) => !dealt.includes(deal));
  const deal = fresh[Math.floor(Math.random() * fresh.length)];
  device.set(key, [...dealt, deal]);
  return deal;
}

/** Begins a game on this device.
 * @param {string} game @param {GradedDeals} shipped @param {number} [number] @returns its id */
export function dealOnDevice(game, shipped, number) {
  const now = Date.now();
  for (const { id, log, saved_at } of storedGames()) {
    if (!log.length && now > saved_at + UNTOUCHED_KEPT_MS) forgetGame(id);
  }
  const wish = chosenDifficulty(game);
  const choices = wish && shipped[wish].length ? shipped[wish] : Object.values(shipped).flat();
  const deal = number ?? freshDeal(game, choices);
  const grades = /** @type {(keyof GradedDeals)[]} */ (Object.keys(shipped));
  const difficulty = grades.find((grade) => shipped[grade].includes(deal)) ?? null;
  const id = crypto.randomUUID();
  const times = { starts_at: now, saved_at: now, paused_at: null };
  saveGame({ id, game, deal, difficulty, log: [], home: 0, ...times });
  return id;
}
