// The warnings in the confirmations of an organiser's irreversible actions.
import { t } from "../lib/words.js";
import { lacksPlayers, playersNeeded } from "./status.js";

/** @typedef {{text: string, final: boolean}} Consequence `final` if it ends the tournament. */

/** @param {Tournament} tournament @param {LiveMessage | null} live @returns {Consequence} */
export function ofEndingRound({ format, next_game, remaining, standings }, live) {
  const moved = live?.moved ?? 0;
  const placed = t("Whoever is still playing is placed by how many cards they have cleared.");
  const knockout = format === "knockout";
  if (!moved && (knockout || !next_game)) {
    const scored = standings.some(({ points }) => points > 0);
    const outcome = scored ? t("Points so far decide the winner.") : t("It will have no winner.");
    const text = `${t("Nobody has made a move, so this ends the whole tournament.")} ${outcome}`;
    return { text, final: true };
  }
  if (!next_game) {
    return {
      text: `${t("This is the last round, so the tournament ends.")} ${placed}`,
      final: true,
    };
  }
  if (!moved) {
    const text = t(`Nobody has made a move, so everyone misses this round. If everyone missed the
      last one too, the tournament ends.`);
    return { text, final: false };
  }
  if (!knockout) return { text: placed, final: false };
  if (moved === 1) {
    const text = t("Only one player has made a move, so the rest go out and the tournament ends.");
    return { text, final: true };
  }
  return remaining <= 2
    ? {
        text: `${t("This is the final: unless it is a tie, the tournament ends.")} ${placed}`,
        final: true,
      }
    : { text: `${placed} ${t("Anyone who has not moved is out.")}`, final: false };
}

/** An evening that has run out of time is easily cancelled by mistake.
 * @param {Tournament} tournament */
export function ofCancelling({ club, format, standings }) {
  const played = Boolean(standings[0]?.rounds.length);
  return [
    t("It ends for everyone, with no winner. This cannot be undone."),
    played && club && t("The rounds already played will not count in any league."),
    played &&
      format !== "knockout" &&
      t(
        "To finish early and keep the result, press “Change the settings” and choose fewer rounds.",
      ),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A warning, if the tournament cannot go on without this player.
 * @param {Tournament} tournament @param {TournamentRow} row */
export function ofLosing(tournament, { out, attendance }) {
  const { state, remaining, starts_at, next_game } = tournament;
  const needed = !out && attendance === "present" && remaining === playersNeeded(tournament);
  if (!needed || !next_game) return "";
  if (state === "running") return t("Too few players would be left, so the tournament would end.");
  return starts_at === null ? "" : t("Unless another player joins in time, it will be cancelled.");
}

/** A warning, if starting now would surprise somebody. @param {Tournament} tournament
 * @returns {Consequence | null} */
export function ofStarting(tournament) {
  const { state, starts_at, format } = tournament;
  if (state === "running" && lacksPlayers(tournament)) {
    return {
      text: t("Too few players are left for a round, so the tournament ends."),
      final: true,
    };
  }
  if (state === "running" || starts_at === null) return null;
  const text =
    format === "knockout"
      ? t("Whoever comes at the announced time will be out.")
      : t("Whoever comes at the announced time will miss the first round.");
  return { text, final: false };
}
