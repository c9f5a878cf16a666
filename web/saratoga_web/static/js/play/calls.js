// Alerts a player who is in another tab when their race needs them.

import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { callAttention, withdrawCall } from "../ui/attention.js";
import { rivalsOf } from "./outcome.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
function reasonToCome({ race, me, playing }) {
  const rivals = rivalsOf(race, me);
  if (!me || !rivals.length) return "";
  if (race.state === "countdown") return t("The race is starting");
  if (race.state !== "waiting") return playing ? t("The race has started") : "";
  if (me.ready) return "";
  if (policyOf(race).waitingRoom === "queue") return t("Opponent found");
  if (race.players.length >= race.min_players && rivals.every((rival) => rival.ready))
    return t("Everyone is waiting for you");
  return rivals.some((rival) => rival.connected && !rival.bot)
    ? t("Players are in your lobby")
    : "";
}

/** @param {Session} session @returns {() => void} to call when the race changes */
export function callWhenWanted(session) {
  let latest = "";
  return () => {
    const reason = reasonToCome(session);
    if (reason === latest) return;
    latest = reason;
    if (reason) callAttention(reason);
    else withdrawCall();
  };
}
