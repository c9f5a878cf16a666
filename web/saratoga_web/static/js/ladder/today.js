// What a player has done today, and so what a result should lead on to.
import { utcDay } from "../lib/format.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { fetchProfile, read, site } from "../net/api.js";

/** @typedef {import("../play/next-steps.js").Step} Step */
/**
 * @typedef {object} Today
 * @property {Activity} activity
 * @property {number} streak
 * @property {number} climbs ladder races
 * @property {string} [lastClimb] the latest one that is over, of any day
 * @property {boolean} arenaUntried it is open, and the player has not been there
 */

const ARENA = "/arena";
// After so many of the day's ladder races, something else is the main step, if anything is left.
const BREAKS = [3, 6, 9];

/** @param {number} now @returns {Promise<Today>} */
export async function fetchToday(now) {
  const [activity, profile, { arena }] = await Promise.all([
    read("/api/lobby"),
    fetchProfile(),
    site(),
  ]);
  const races = profile?.races.filter((race) => utcDay(race.starts_at ?? 0) === utcDay(now)) ?? [];
  return {
    activity,
    streak: profile?.streak ?? 0,
    climbs: races.filter((race) => race.rung).length,
    lastClimb: profile?.races.find((race) => race.rung?.after)?.id,
    arenaUntried: arena && !races.some((race) => policyOf(race).event(race)?.[1] === ARENA),
  };
}

/** Today's deal, unless it has been played or the day is won already.
 * @param {string} game @param {Today | null} today @returns {Step | null} */
function toDaily(game, today) {
  const played = today?.activity.played;
  if (!played || game in played || Object.values(played).includes("won")) return null;
  const label = today.streak
    ? t("Today’s deal: keep your {count, plural, one {#-day} other {#-day}} streak", {
        count: today.streak,
      })
    : t("Today’s deal");
  return [label, `/daily/${game}`];
}

/** @param {Today | null} today @returns {Step | null} */
const toArena = (today) => (today?.arenaUntried ? [t("Play in the arena"), ARENA] : null);

/** Main step first. @param {Race} race @param {Today | null} today @returns {(Step | null)[]} */
export function afterLadder({ id, game, rung: played }, today) {
  const { level = 0, after = 0 } = played ?? {};
  const isLatest = after && (!today || today.lastClimb === id);
  // Translators: "Win it back" is a button: regain the level that was just lost.
  const label = !isLatest
    ? t("Next race")
    : after < level
      ? t("Win it back")
      : t("Take on level {level}", { level: after });
  /** @type {Step} */
  const rung = [label, `/ladder/${game}`];
  if (today?.activity.waiting[game])
    return [[t("Race a live opponent"), `/match/${game}?now`], rung];
  const daily = toDaily(game, today);
  const change = daily ?? toArena(today);
  const streakAtStake = daily && today?.streak && today.climbs === 1;
  return streakAtStake || BREAKS.includes(today?.climbs ?? 0) ? [change, rung] : [rung, change];
}

/** @param {Race} race @param {Today | null} today @returns {Step} */
export const afterDaily = ({ game }, today) =>
  toArena(today) ?? [t("Race now"), `/match/${game}?now`];

/** @param {Race} race @param {Today | null} today */
export const afterOthers = ({ game }, today) => toDaily(game, today) ?? toArena(today);
