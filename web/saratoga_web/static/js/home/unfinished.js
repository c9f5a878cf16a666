import { callOff } from "../challenges/call-off.js";
import { challengeInBrief } from "../challenges/words.js";
import { h, update } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { keepFresh } from "../lib/timing.js";
import { rich, t, tc } from "../lib/words.js";
import { asPlayer, fetchProfile, fetchRace } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { ensureIdentity, identity } from "../net/identity.js";
import { isOffline } from "../net/reach.js";
import { serverClock } from "../net/server-clock.js";
import { keepCopiesOf } from "../offline/unfinished.js";
import { deliverUnsent } from "../play/deliver.js";
import { forfeitsAt, mayForfeit, timeLeft } from "../play/forfeit.js";
import { forgetSeat } from "../play/seat-memory.js";
import { findUnsent } from "../play/unsent.js";
import { GAMES } from "../rules/games.js";
import { button, iconButton, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { mySeat, raceKind } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";
import { gameRow } from "./activity.js";
import { deviceRows } from "./device-games.js";

const SHOWN_AT_FIRST = 3;
const TICK_MS = 1000;
const REFRESH_MS = 2000;

/** @param {Race} race */
const unsentIn = (race) => findUnsent(race.id, identity()?.id);

/** @param {Race} race */
const isOpen = (race) => mySeat(race)?.status === "playing";

/** Whether the race may change within seconds, so that its row needs frequent refreshes.
 * @param {Race} race */
const isPressing = (race) =>
  isOpen(race) &&
  (race.state === "countdown" || mayForfeit(race, mySeat(race)) || Boolean(unsentIn(race)));

/** Leaves out a queue, and a daily attempt or bot race that has not started.
 * @param {Race} race */
function isWorthContinuing(race) {
  if (race.state !== "waiting" || race.open_until) return true;
  const onlyBots = race.players.filter((player) => player.bot).length === race.seats - 1;
  return policyOf(race).waitingRoom === "lobby" && !onlyBots;
}

/** The visitor's games in progress. It fills itself in, and is empty while there are none.
 * @param {(profile: Profile | null) => void} onProfile told of each one that is read */
export function unfinishedGames(onProfile) {
  const element = h("section", "panel your-games");
  /** @type {Race[]} */
  let races = [];
  let serverHasListed = false;
  let now = Date.now;
  let shown = SHOWN_AT_FIRST;
  const showAll = () => {
    shown = Infinity;
    draw();
  };
  /** @param {Race[]} latest */
  const list = (latest) => {
    [races, serverHasListed] = [latest, true];
    keepCopiesOf(races.map(({ id }) => id));
    draw();
  };
  /** @param {string} id @param {Race | null} race as it is now */
  const replace = (id, race) => {
    list(races.flatMap((old) => (old.id !== id ? old : race && mySeat(race) ? race : [])));
  };
  /** @param {Race} race */
  const reread = async ({ id }) => {
    const race = await fetchRace(id).catch((error) => {
      if (!hasCode(error, "no_such_race")) throw error;
      return null;
    });
    replace(id, race);
    return race;
  };
  /** @param {Race} listed */
  const dismiss = async (listed) => {
    // It may have been played on, or have started, since its row was drawn.
    const race = await reread(listed);
    if (race?.open_until && race.state === "waiting") {
      return (await callOff(race)) && replace(race.id, null);
    }
    if (!race || !isOpen(race) || !(await agreesToResign(race))) return;
    await asPlayer("POST", `/api/races/${race.id}/resign`);
    forgetSeat(race.id);
    replace(race.id, null);
  };
  /** @param {Race} race */
  const row = (race) =>
    gameRow(
      race.id,
      race.game,
      [`${raceKind(race)} · `, progress(race, now())],
      linkButton(isOpen(race) ? t("Continue") : t("Result"), `/r/${race.id}`, "small primary"),
      isOpen(race) &&
        iconButton("close", t("Dismiss {game}", { game: GAMES[race.game].title }), () =>
          dismiss(race),
        ),
    );
  const draw = () => {
    const rows = races.map(row);
    // After the races that cannot wait, and before the server's other games.
    const own = deviceRows(isOffline() && !serverHasListed, draw);
    rows.splice(races.filter(isPressing).length, 0, ...own);
    update(
      element,
      rows.length > 0 && [
        h("h2", "", t("Your games")),
        h("ul", { class: "rows", "aria-label": t("Unfinished games") }, rows.slice(0, shown)),
        rows.length > shown &&
          button(t("Show all {count}", { count: rows.length }), showAll, "plain"),
      ],
    );
  };
  const catchUp = async () => {
    for (const race of races.filter(isPressing)) {
      if (await deliver(await reread(race))) await reread(race);
    }
  };
  const load = async () => {
    const profile = await fetchProfile();
    onProfile(profile);
    const open = profile?.unfinished.filter(isWorthContinuing) ?? [];
    if (open.some(isPressing)) now = await serverClock();
    list(open.sort((a, b) => +isPressing(b) - +isPressing(a)));
  };
  // On a failure, the page says that the server cannot be reached.
  const reload = () => load().catch(draw);
  document.addEventListener("visibilitychange", () => document.hidden || reload());
  addEventListener("online", reload);
  addEventListener("reachchange", reload);
  draw();
  reload();
  keepFresh(catchUp, REFRESH_MS);
  setInterval(() => races.some(isPressing) && draw(), TICK_MS);
  return element;
}

/** Sends this device's unsent moves, unless that would take the seat from a connected tab.
 * @param {Race | null} race @returns {Promise<boolean>} whether it was tried */
async function deliver(race) {
  const unsent = race && isOpen(race) && !mySeat(race)?.connected && unsentIn(race);
  if (!unsent) return false;
  await deliverUnsent(race, await ensureIdentity(), unsent.tab);
  return true;
}

/** @param {Race} race */
function agreesToResign(race) {
  const { resignCost, offersNewDeal } = policyOf(race);
  const unsent = unsentIn(race);
  const untouched = !unsent && Number(mySeat(race)?.move_count) <= race.opening;
  if (race.state === "waiting" || (offersNewDeal && untouched)) return true;
  const loss =
    unsent?.home === race.goal
      ? t("Your win has yet to reach the server, and would be lost.")
      : t("Your latest play has yet to reach the server, and would be lost.");
  return confirmed(
    t("Give up this game?"),
    [unsent && `${loss} `, resignCost],
    t("Resign"),
    "danger",
  );
}

/** @param {Race} race @param {number} now @returns {Child} */
function progress(race, now) {
  const me = /** @type {Player} */ (mySeat(race));
  if (race.state === "waiting") return race.open_until ? challengeInBrief(race) : t("in the lobby");
  if (me.status === "won") return tc("state of a game", "won");
  if (me.status !== "playing") return me.forfeited ? t("forfeited") : tc("state of a game", "over");
  const unsent = unsentIn(race);
  const deadline = forfeitsAt(race, me);
  return [
    me.move_count || unsent
      ? tallyWords(race).brief(unsent?.home ?? me.home, race.goal)
      : t("no moves yet"),
    unsent && [
      " · ",
      t("{count, plural, one {# move} other {# moves}} to send", { count: unsent.moves.length }),
    ],
    deadline &&
      h(
        "strong",
        "problem",
        " · ",
        rich("return within {time}, or forfeit", { time: timeLeft(deadline - now) }),
      ),
  ];
}
