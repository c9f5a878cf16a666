// What a player should know of a race that is under way.

import { policyOf } from "../lib/race-kinds.js";
import { tallyWords } from "../ui/tally-words.js";
import { forfeitsAt, mayForfeit, timeLeft } from "./forfeit.js";
import { interruption, rivalsOf } from "./outcome.js";

/** @typedef {import("./session.js").Session} Session */

// An opponent's reload is not worth a note.
const BLIP_MS = 2000;
// On a phone a note covers the opponents' progress. The caption goes on saying "unrated".
const OUTAGE_TOLD_MS = 30_000;

/** @type {WeakMap<Session, number>} */
const heardOfOutageAt = new WeakMap();

/** @param {Session} session @returns {Child[]} */
export function raceNotes(session) {
  return session.playing ? [outageNote(session), whatItTakes(session), absenceNote(session)] : [];
}

/** @param {Session} session */
function outageNote(session) {
  if (!session.race.interrupted) return "";
  const since = heardOfOutageAt.get(session) ?? Date.now();
  heardOfOutageAt.set(session, since);
  return Date.now() < since + OUTAGE_TOLD_MS && interruption(session.race);
}

/** What a waiting room says while the server cannot be heard, or "". @param {Session} session */
export function lineTrouble({ leaving, online, reachable }) {
  if (leaving && !reachable)
    return "No connection. You leave as soon as it is back, so keep this page open.";
  return online ? "" : "Reconnecting…";
}

/** For the last player left in a match, or on the ladder. @param {Session} session */
function whatItTakes({ race, players, me }) {
  const [rival] = rivalsOf({ players }, me);
  if (rival?.status !== "resigned" || rival.forfeited) return "";
  const stopped = `with ${tallyWords(race).cards(rival.home)}`;
  const goal = tallyWords(race).target(rival.home + 1);
  if (policyOf(race).endsWhenDecided) return `Your opponent resigned ${stopped}. ${goal}`;
  if (!race.rung) return "";
  const isAhead = (me?.home ?? 0) > rival.home;
  return `Your opponent is stuck ${stopped}. ${isAhead ? "You win even if you stop here." : goal}`;
}

/** What comes of it if either player of a match stays away. @param {Session} session */
export function absenceNote(session) {
  const { race, me, online } = session;
  if (!online) {
    const seconds = policyOf(race).forfeitAfterS;
    return mayForfeit(race, me) && `If your line stays down for ${seconds} seconds, you forfeit.`;
  }
  const [rival] = rivalsOf(race, me);
  const deadline = forfeitsAt(race, rival);
  const now = session.now();
  if (!deadline || me?.forfeited || now < Number(rival.away_since) + BLIP_MS) return "";
  const stay = session.playing ? "Stay, and you" : "You";
  return [
    `Your opponent is away. ${stay} win in `,
    timeLeft(deadline - now),
    " unless they return.",
  ];
}
