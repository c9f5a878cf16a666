// Readies the server's messages for a session.
import { serverWords } from "../net/server-words.js";

/** Applies a patch. It holds every field of a new player, who goes last.
 * @param {Race} race @param {PatchMessage} patch @returns {Race} */
export function patched(race, patch) {
  const players = new Map(race.players.map((player) => [player.id, player]));
  for (const [id, changes] of Object.entries(patch.players)) {
    players.set(id, /** @type {Player} */ ({ ...players.get(id), ...changes }));
  }
  return { ...race, ...patch.race, players: [...players.values()] };
}

/** Puts a refusal or a hint's reason into the page's language.
 * @param {ServerMessage} sent @returns {ServerMessage} */
export function worded(sent) {
  if (sent.type === "error") return { ...sent, message: serverWords(sent.message, sent) };
  return sent.type === "hint" ? { ...sent, reason: serverWords(sent.reason, sent) } : sent;
}
