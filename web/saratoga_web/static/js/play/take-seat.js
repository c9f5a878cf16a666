import { ChallengeSession } from "../challenges/answer.js";
import { ResultsOrWait } from "../challenges/results.js";
import { neverPlayed } from "../challenges/words.js";
import { noteRacing } from "../inbox/racing.js";
import { tab } from "../lib/storage.js";
import { keepAwake } from "../lib/wake-lock.js";
import { RaceSocket } from "../net/socket.js";
import { rulesOf } from "../rules/games.js";
import { closeDialogs } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { mount } from "../ui/page.js";
import { holdsAttention } from "../ui/race-words.js";
import { callWhenWanted } from "./calls.js";
import { keepingCopy } from "./copy.js";
import { guardMatch } from "./match-guard.js";
import { Session } from "./session.js";
import { TableScreen } from "./table-screen.js";
import { showWaitingRoom } from "./waiting-rooms.js";

// Shorter than a spectator's, since a player must learn of a lost connection sooner.
const IDLE_MS = 3000;
const TICK_MS = 1000;
const THIS_TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @typedef {Pick<Identity, "id" | "token">} SeatHolder
 *
 * @typedef {object} SeatOptions
 * @property {HTMLElement} [container] for a table inside another page, whose height it fills.
 *   There is then no waiting room, and that page looks after the tab and the screen
 * @property {import("./table-screen.js").ResultView} [results] in place of the usual result sheet
 * @property {import("./session.js").Connect} [connect] in place of the server
 * @property {import("./copy.js").Copy} [copy] to play on from, until the server answers
 * @property {(race: Race, me: Player) => void} [onFinished] once, when this player's game ends
 * @property {(refusal: Refusal) => void} [onLost] if the seat is taken away
 */

/** Joins a race, and shows its waiting room or its table as it goes along.
 * @param {Race} race @param {SeatHolder} player @param {SeatOptions} options */
export function takeSeat(race, player, { container, results, connect, copy, onFinished, onLost }) {
  const rules = rulesOf(race.game);
  /** @type {TableScreen | null} */
  let table = null;
  /** @type {(() => void) | null} */
  let redrawRoom = null;
  let finished = false;

  const clearTable = () => {
    noteRacing();
    table?.dispose();
    table = null;
  };
  const setTable = () => {
    redrawRoom = null;
    closeDialogs();
    table = new TableScreen(session, results ?? new ResultsOrWait(session));
    if (container) container.replaceChildren(table.element);
    else mount("table", rules.title, table.element);
    table.drawBoard();
  };
  const onRace = () => {
    const { me, players } = session;
    noteRacing(session.race, me);
    // A countdown goes back to waiting if somebody leaves during it.
    if ((session.race.state === "waiting" || neverPlayed(me)) && !container) {
      clearTable();
      redrawRoom ??= showWaitingRoom(session);
      redrawRoom();
    } else if (table) table.drawRace();
    else setTable();
    for (const follow of followers) follow();
    if (finished || !me || me.status === "playing") return;
    finished = true;
    onFinished?.({ ...session.race, players }, me);
  };
  const sitter = { id: player.id, tab: THIS_TAB };
  const Kind = race.open_until ? ChallengeSession : Session;
  const server = connector(race, player);
  connect ??= race.pausable ? keepingCopy(server, () => session.race, copy) : server;
  /** @type {Session} */
  const session = new Kind(race, rules, sitter, connect, {
    onRace,
    onBoard: () => table?.drawBoard(),
    onHint: (hint) => table?.showHint(hint),
    onRefusal: (reason) => (table ? table.area.say(reason) : toast(reason)),
    onEnd: (refusal) => {
      clearTable();
      closeDialogs();
      onLost?.(refusal);
    },
  });
  // A solo game needs no alerts and no wake lock, since nobody is waiting for the player.
  const inCompany = !container && race.seats > 1;
  const followers = inCompany ? [callWhenWanted(session), guardMatch(session)] : [];
  const tick = () => {
    if (session.closed) clearInterval(ticker);
    keepAwake(!session.closed && holdsAttention(session.race, session.now()));
    if (session.playing) table?.drawRace();
  };
  const ticker = inCompany ? setInterval(tick, TICK_MS) : 0;
  const dispose = () => {
    session.close();
    clearTable();
  };
  return { session, dispose };
}

/** @param {Race} race @param {SeatHolder} player @returns {import("./session.js").Connect} */
function connector(race, { token }) {
  let seated = false;
  const queue = tab.get("queue");
  const handedOver = queue?.id === race.id && queue.handedOver === true;
  // Only a page that someone has just opened may take the seat from another tab.
  const hello = () => ({
    type: "join",
    token,
    patches: true,
    tab: THIS_TAB,
    takeover: !seated && (!document.hidden || handedOver),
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
