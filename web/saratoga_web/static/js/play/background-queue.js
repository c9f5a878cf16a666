import { h, setText } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { ApiError, explain, hasCode } from "../net/http.js";
import { ensureIdentity } from "../net/identity.js";
import { serverWords } from "../net/server-words.js";
import { RaceSocket } from "../net/socket.js";
import { showBanner } from "../ui/banner.js";

const LOOKING = t("Still looking for an opponent…");

/**
 * Holds a place in the queue behind a practice game, and goes to the match once it has two players.
 * It never says `ready`, so the match cannot start before its table is on show.
 * @param {string} game
 */
export function keepQueueing(game) {
  /** @type {RaceSocket | null} */
  let socket = null;
  let wanted = true;
  const status = h("span", "", LOOKING);
  showBanner(status, t("Leave the queue"), () => {
    wanted = false;
    tab.set("queue", null);
    return socket?.leaveWith({ type: "resign" });
  });
  /** @param {unknown} error */
  const giveUp = (error) => {
    tab.set("queue", null);
    setText(status, `${t("You have left the queue.")} ${explain(error)}`);
  };

  /** @param {string} id @param {ServerMessage} message */
  const onMessage = (id, message) => {
    if (message.type !== "race" || message.race.players.length < 2 || !wanted) return;
    wanted = false;
    tab.set("queue", { id, game, handedOver: true });
    location.assign(`/r/${id}`);
  };
  const join = async () => {
    try {
      const { id } = await asPlayer("POST", `/api/match/${game}`);
      const { token } = await ensureIdentity();
      if (!wanted) return;
      socket = new RaceSocket(
        id,
        { type: "join", token },
        {
          onMessage: (message) => onMessage(id, message),
          onLink: (online) => setText(status, online ? LOOKING : t("Reconnecting to the queue…")),
          onEnd: ({ code, message, ...sent }) =>
            code === "no_such_race"
              ? join()
              : giveUp(new ApiError(code, serverWords(message, sent))),
        },
      );
    } catch (error) {
      if (!hasCode(error, "unavailable", "rate_limited", "offline")) return giveUp(error);
      await sleep(error.retryAfterMs);
      if (wanted) join();
    }
  };
  join();
}
