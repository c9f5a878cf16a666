// What a player should know of a race that is under way.

import { isOnDevice, policyOf } from "../lib/race-kinds.js";
import { rich, t } from "../lib/words.js";
import { isUnsaved } from "../offline/store.js";
import { rulesOf } from "../rules/games.js";
import { isWon } from "../rules/moves.js";
import { dealWarning } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";
import { forfeitsAt, mayForfeit, timeLeft } from "./forfeit.js";
import { interruption, rivalsOf } from "./outcome.js";
import { hasUnsavedMoves } from "./unsent.js";

/** @typedef {import("./session.js").Session} Session */

// An opponent's reload is not worth a note.
const BLIP_MS = 2000;
// On a phone a note covers the opponents' progress. The caption goes on saying "unrated".
const OUTAGE_TOLD_MS = 30_000;

export const UNSAVED =
  t(`This browser’s storage is full or blocked, so this game is not being saved.
  Keep this page open.`);

/** @type {WeakMap<Session, number>} */
const heardOfOutageAt = new WeakMap();

/** The notes that stay. @param {Session} session */
export function lastingNotes({ race, playing, outOfTime, seat, online }) {
  const won = isWon(seat.position);
  const unsaved = isOnDevice(race) ? isUnsaved(race.id) : !online && hasUnsavedMoves();
  return [
    !won && dealWarning(race),
    race.rehearsal && t("Practice from a position. It counts for no record."),
    playing && outOfTime && t("Time is up. The result comes from the server."),
    playing && won && !online && t("You cleared the board. The result comes from the server."),
    playing && unsaved && UNSAVED,
  ];
}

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
    return t("No connection. You leave as soon as it is back, so keep this page open.");
  return online ? "" : t("Reconnecting…");
}

/** For the last player left in a match, or on the ladder. @param {Session} session */
function whatItTakes({ race, players, me }) {
  const [rival] = rivalsOf({ players }, me);
  if (rival?.status !== "resigned" || rival.forfeited) return "";
  const count = rival.home;
  const cleared = rulesOf(race.game).homeWord === "cleared";
  const goal = tallyWords(race).target(count + 1);
  if (policyOf(race).endsWhenDecided) {
    const resigned = cleared
      ? t("Your opponent resigned with {count, plural, one {# card} other {# cards}} cleared.", {
          count,
        })
      : t("Your opponent resigned with {count, plural, one {# card} other {# cards}} home.", {
          count,
        });
    return `${resigned} ${goal}`;
  }
  if (!race.rung) return "";
  const stuck = cleared
    ? t("Your opponent is stuck with {count, plural, one {# card} other {# cards}} cleared.", {
        count,
      })
    : t("Your opponent is stuck with {count, plural, one {# card} other {# cards}} home.", {
        count,
      });
  return `${stuck} ${(me?.home ?? 0) > count ? t("You win even if you stop here.") : goal}`;
}

/** What comes of it if either player of a match stays away. @param {Session} session */
export function absenceNote(session) {
  const { race, me, online } = session;
  if (!online) {
    const seconds = Number(policyOf(race).forfeitAfterS);
    return (
      mayForfeit(race, me) &&
      t(
        "If your line stays down for {seconds, plural, one {# second} other {# seconds}}, you forfeit.",
        { seconds },
      )
    );
  }
  const [rival] = rivalsOf(race, me);
  const deadline = forfeitsAt(race, rival);
  const now = session.now();
  if (!deadline || me?.forfeited || now < Number(rival.away_since) + BLIP_MS) return "";
  const time = timeLeft(deadline - now);
  return session.playing
    ? rich("Your opponent is away. Stay, and you win in {time} unless they return.", { time })
    : rich("Your opponent is away. You win in {time} unless they return.", { time });
}
