import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { go } from "../lib/storage.js";
import { discardToken } from "../net/identity.js";
import { RaceSocket } from "../net/socket.js";
import { loadRules } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { homeButton, mount, showExpired, showNotice } from "../ui/page.js";
import { Results } from "./results.js";
import { Session } from "./session.js";
import { TableScreen } from "./table-screen.js";
import { showWaitingRoom } from "./waiting-rooms.js";

// A player needs to hear of a dead line sooner than a spectator does.
const IDLE_MS = 3000;
const THIS_TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * For a table inside another page, which then has no waiting room.
 * @typedef {object} Embedding
 * @property {HTMLElement} container gets the table, which fills its height
 * @property {import("./table-screen.js").ResultView} [results] in place of the usual result sheet
 * @property {(race: Race, me: Player) => void} [onFinished] once, when this player's game ends
 * @property {(refusal: Refusal) => void} [onLost] in place of a notice, if the seat is taken away
 */

/** Joins a race, and shows its waiting room or its table as it goes along.
 * @param {Race} race @param {Identity} player @param {Embedding} [embedding] */
export async function takeSeat(race, player, embedding) {
  const rules = await loadRules(race.game);
  /** @type {TableScreen | null} */
  let table = null;
  /** @type {(() => void) | null} */
  let redrawRoom = null;
  let finished = false;

  const clearTable = () => {
    table?.dispose();
    table = null;
  };
  const setTable = () => {
    redrawRoom = null;
    closeDialogs();
    table = new TableScreen(session, embedding?.results ?? new Results(session));
    if (embedding) embedding.container.replaceChildren(table.element);
    else mount("table", rules.title, table.element);
    table.drawBoard();
  };
  const onRace = () => {
    const { me, players } = session;
    // A countdown goes back to waiting if somebody leaves during it.
    if (session.race.state === "waiting" && !embedding) {
      clearTable();
      redrawRoom ??= showWaitingRoom(session);
      redrawRoom();
    } else if (table) table.drawRace();
    else setTable();
    if (finished || !me || me.status === "playing") return;
    finished = true;
    embedding?.onFinished?.({ ...session.race, players }, me);
  };
  const session = new Session(race, rules, player.id, connector(race, player), {
    onRace,
    onBoard: () => table?.drawBoard(),
    onHint: (hint) => table?.showHint(hint),
    onRefusal: (reason) => (table ? table.area.say(reason) : toast(reason)),
    onEnd: (refusal) => {
      clearTable();
      closeDialogs();
      if (refusal.code === "bad_token") discardToken(player.token);
      if (embedding?.onLost) embedding.onLost(refusal);
      else showEnd(session.race, refusal);
    },
  });
  const dispose = () => {
    session.close();
    clearTable();
  };
  return { session, dispose };
}

/** @param {Race} race @param {Identity} player @returns {import("./session.js").Connect} */
function connector(race, { token }) {
  let seated = false;
  // Only a page that someone has just opened may take the seat from another tab.
  const hello = () => ({
    type: "join",
    token,
    patches: true,
    tab: THIS_TAB,
    takeover: !seated && !document.hidden,
  });
  return (listener) => {
    /** @param {boolean} online */
    const onLink = (online) => {
      seated ||= online;
      listener.onLink(online);
    };
    return new RaceSocket(race.id, hello, { ...listener, onLink }, IDLE_MS);
  };
}

/** @param {Race} race @param {Refusal} refusal */
function showEnd(race, { code, message, removed }) {
  const policy = policyOf(race);
  if (code === "no_such_race") {
    const replacement = policy.replacement(race);
    return replacement ? go(replacement, { replace: true }) : showExpired();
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
  showNotice(
    removed ? "The host removed you" : "No seat for you here",
    h("p", "", message),
    actions(policy.watchable && linkButton("Watch", `/watch/${race.id}`, "primary"), homeButton()),
  );
}
