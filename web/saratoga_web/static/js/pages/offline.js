import { t } from "../lib/words.js";
import { DeviceSocket } from "../offline/device-socket.js";
import { PLAYER, raceOf } from "../offline/race-view.js";
import { findGame } from "../offline/store.js";
import { takeSeat } from "../play/take-seat.js";
import { GAMES } from "../rules/games.js";
import { rememberGame } from "../ui/game-choice.js";
import { showDeadEnd } from "../ui/page.js";
import { showElsewhere } from "./race.js";

function showGone() {
  showDeadEnd(
    t("This game is not on this device"),
    t(`An offline game stays in the browser that dealt it, until it is finished and sent to your
      history, or you sign out.`),
  );
}

/** @param {string} id */
export function showOfflineGame(id) {
  const game = findGame(id);
  if (!game) return showGone();
  rememberGame(GAMES[game.game]);
  takeSeat(
    raceOf(game),
    { id: PLAYER, token: "" },
    {
      connect: (listener) => new DeviceSocket(game, listener),
      onLost: ({ code }) => (code === "replaced" ? showElsewhere() : showGone()),
    },
  );
}
