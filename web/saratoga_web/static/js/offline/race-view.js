// An offline game, in the shape that the server gives practice, so that one table shows both.
import { GAMES } from "../rules/games.js";

export const PLAYER = "player";

/** @template {string} Field @template Value
 * @param {Value} value @param {Field[]} fields */
const all = (value, ...fields) =>
  /** @type {Record<Field, Value>} */ (Object.fromEntries(fields.map((field) => [field, value])));

/** @param {import("./store.js").StoredGame} stored @returns {Race & {onDevice: true}} */
export function raceOf(stored) {
  const { id, game, deal, difficulty, log, home, starts_at, paused_at } = stored;
  const { paused = false, ended_at = null, ended_ms = null } = stored;
  const { goal } = GAMES[game];
  const won = home === goal;
  /** @type {Player} */
  const player = {
    ...all(false, "appealed", "assisted", "bot", "checking", "established", "forfeited", "ghost"),
    ...all(false, "held", "personal_best", "ruled"),
    ...all(null, "away_since", "handicap", "rating"),
    ...all(true, "connected", "ready"),
    ...all(0, "offset_ms", "percent"),
    ...all("", "name", "tag"),
    id: PLAYER,
    status: won ? "won" : ended_at ? "resigned" : "playing",
    home,
    paused,
    move_count: log.length,
    time_ms: won ? ended_ms : null,
    ended_ms,
    place: won ? 1 : null,
  };
  return {
    ...all(false, "draw", "generated_names", "interrupted", "public", "ranked", "rehearsal"),
    ...all(false, "relaxed", "scores_only", "shuffling"),
    ...all(null, "arena_round", "closes_at", "club", "day", "ended_by", "ends_at", "grace_s"),
    ...all(null, "host", "open_until", "rematch", "returning_host", "rung", "series"),
    ...all(null, "spectator_delay_ms", "time_limit_s", "tournament"),
    ...all([], "dropped", "queue", "removed"),
    ...all(1, "min_players", "round", "seats"),
    ...all(true, "hints", "pausable"),
    ...{ id, game, goal, deal, difficulty, starts_at, paused_at, ended_at },
    onDevice: true,
    kind: "casual",
    state: ended_at ? "over" : "running",
    verdict: difficulty ? "won" : "unknown",
    opening: 0,
    players: [player],
  };
}
