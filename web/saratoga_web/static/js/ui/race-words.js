// A race and its players, described the same way on every page.

import { clockTime, duration, percent, resultTime } from "../lib/format.js";
import { RIGHT_TO_LEFT } from "../lib/language.js";
import { isOnDevice, policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { DIFFICULTIES } from "./difficulty.js";

const REMATCH_WAIT_MS = 3 * 60_000;

/** This browser's seat in a race, if it has one. @param {Race} race */
export function mySeat(race) {
  if (isOnDevice(race)) return race.players[0];
  const id = identity()?.id;
  return race.players.find((player) => player.id === id);
}

/** Whether this browser's player lost a seat by being away. @param {Race} race */
export const wasDropped = ({ dropped }) => dropped.includes(identity()?.id ?? "");

/** Whether the host removed this browser's player. @param {Race} race */
export const wasRemoved = ({ removed }) => removed.includes(identity()?.id ?? "");

/** @param {Race} race */
export const isPractice = (race) => policyOf(race).offersNewDeal;

/** @param {Race} race */
export const hasStarted = ({ state }) => state === "running" || state === "over";

/** Whether people are likely to be looking on: until it is over, and then for a rematch.
 * @param {Race} race @param {number} now */
export const holdsAttention = ({ ended_at: end }, now) => now < (end ?? now) + REMATCH_WAIT_MS;

/** Whether a visitor could sit down. @param {Race} race */
export const hasRoom = (race) =>
  race.state === "waiting" && policyOf(race).openSeats && race.players.length < race.seats;

/** @param {Race} race */
export const isReplayable = (race) =>
  race.state === "over" && race.deal !== null && !isOnDevice(race);

/** @param {Race} race */
export const raceKind = (race) => policyOf(race).label(race);

/** The deal's grade as one more fact, or "". @param {Race} race */
export const gradeOf = ({ difficulty }) => (difficulty ? ` · ${DIFFICULTIES[difficulty]}` : "");

/** `#22`, with a mark that keeps it in that order among Arabic words. @param {number} deal */
export const dealNumber = (deal) => `${RIGHT_TO_LEFT ? "\u200e" : ""}#${deal}`;

/** @param {Race} race */
export function raceCaption(race) {
  return raceKind(race) + (race.deal === null ? "" : ` · ${dealNumber(race.deal)}`) + gradeOf(race);
}

/** @param {Race} race */
export function raceTerms({ time_limit_s: limit, grace_s: grace, hints }) {
  return `${timeToPlay(limit, grace)} · ${hints ? t("hints on") : t("hints off")}`;
}

/** @param {number | null} limit @param {number | null} grace */
function timeToPlay(limit, grace) {
  if (!limit) return t("No time limit");
  if (!grace) return t("{limit} to play", { limit: duration(limit) });
  return t("{limit} to play, or {grace} after the first win", {
    limit: duration(limit),
    grace: duration(grace),
  });
}

/** A warning about a chosen deal, or "" for a proven one. @param {Race} race */
export function dealWarning(race) {
  const { verdict } = race;
  if (verdict === "unknown" && isOnDevice(race))
    return t("This deal has not been checked for a win.");
  if (verdict === "lost") return t("This deal is proved impossible to win.");
  return verdict === "unknown" ? t("No win is known for this deal.") : "";
}

/** @param {{time_ms: number | null, home: number, handicap?: number | null}} result
 * @param {{goal: number}} game or whatever else gives its goal */
export function score({ time_ms, home, handicap }, { goal }) {
  if (time_ms === null) return `${home}/${goal}`;
  // In whole seconds, to leave room for a name beside it.
  return handicap && handicap < 100
    ? `${clockTime(time_ms)} × ${percent(handicap)}`
    : resultTime(time_ms);
}

/** Why someone is not moving, or "". @param {Runner} runner */
export function absence({ status, forfeited, connected }) {
  // Translators: short badges beside a player’s name.
  if (status === "resigned") return forfeited ? t("forfeited") : t("resigned");
  return status === "playing" && !connected ? t("away") : "";
}

/** Leaders first. @template {Runner} T @param {T[]} runners */
export function inOrder(runners) {
  return [...runners].sort((a, b) => (a.place ?? 99) - (b.place ?? 99) || b.home - a.home);
}
