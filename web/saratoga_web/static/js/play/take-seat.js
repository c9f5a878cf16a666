import { h } from "../lib/dom.js";
import { discardToken } from "../net/identity.js";
import { Table } from "../table/table.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { homeButton, showExpired, showNotice } from "../ui/page.js";
import { Session } from "./session.js";
import { showWaitingRoom } from "./waiting-rooms.js";

/** Joins a race, and shows its waiting room or its table as it goes along.
 * @param {Race} race @param {Identity} player */
export function takeSeat(race, player) {
  /** @type {Table | null} */
  let table = null;
  /** @type {(() => void) | null} */
  let redrawRoom = null;

  const onRace = () => {
    // A countdown goes back to waiting if somebody leaves during it.
    if (session.race.state === "waiting") {
      table = null;
      redrawRoom ??= showWaitingRoom(session);
      redrawRoom();
    } else if (table) table.drawRace();
    else {
      redrawRoom = null;
      closeDialogs();
      table = new Table(session);
    }
  };
  const session = new Session(race, player, {
    onRace,
    onBoard: () => table?.drawBoard(),
    onHint: (hint) => table?.area.showHint(hint),
    onRefusal: (reason) => (table ? table.area.say(reason) : toast(reason)),
    onEnd: (refusal) => {
      table = null;
      closeDialogs();
      showEnd(session.race, player, refusal);
    },
  });
}

/** @param {Race} race @param {Identity} player @param {Refusal} refusal */
function showEnd(race, player, { code, message, removed }) {
  if (code === "no_such_race") {
    return race.kind === "match" ? location.replace(`/match/${race.game}`) : showExpired();
  }
  if (code === "replaced") {
    return showNotice(
      "You’re playing in another tab",
      h("p", "", "Your seat moved to another tab or device, and your game went with it."),
      actions(
        button("Play here instead", () => location.reload(), "primary"),
        homeButton(),
      ),
    );
  }
  if (code === "bad_token") discardToken(player.token);
  showNotice(
    removed ? "The host removed you" : "No seat for you here",
    h("p", "", message),
    actions(!race.day && linkButton("Watch", `/watch/${race.id}`, "primary"), homeButton()),
  );
}
