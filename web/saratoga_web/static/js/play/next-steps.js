// What to do after a race: one main step, two beside it, and the rest behind "More".

import { challenge } from "../challenges/button.js";
import { afterDaily, afterLadder, afterOthers } from "../ladder/today.js";
import { h } from "../lib/dom.js";
import { forSharing } from "../lib/language.js";
import { dailyOf, isOnDevice, policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { publicUrl } from "../net/api.js";
import { actions, button, chooser, linkButton } from "../ui/controls.js";
import { fetchLeaders, shareResult } from "../ui/daily.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { chosenDifficulty, DIFFICULTIES, rememberDifficulty } from "../ui/difficulty.js";
import { enter, inviteFriend } from "../ui/new-race.js";
import { hasRoom, isReplayable, mySeat } from "../ui/race-words.js";
import { copy } from "../ui/share.js";
import { endRace, everyoneIsAway, mayEnd } from "./ending.js";
import { rivalsOf } from "./outcome.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../ladder/today.js").Today} Today */
/** @typedef {[label: string, to: string | (() => unknown)]} Step an address, or an action */
/** @typedef {(Step | false | null | undefined)[]} Steps */

const SECONDARY_STEPS = 2;
const ENDING_TAKES_MS = 5000;

/** @param {Race} race */
export function playAgain(race) {
  if (isOnDevice(race)) return location.assign(`/play/${race.game}/${race.deal}`);
  return enter(`/api/races/${race.id}/retry`);
}

/** @param {Race} race */
export function nextDealChooser({ game }) {
  // Translators: labels a choice of Any, Easy, Medium or Hard.
  return chooser(t("Next deal"), DIFFICULTIES, chosenDifficulty(game) ?? "any", (value) =>
    rememberDifficulty(game, /** @type {Race["difficulty"]} */ (value === "any" ? null : value)),
  );
}

/** @param {Race} race */
export const raceOnDeal = ({ game, deal }) => inviteFriend({ game, deal });

/** @param {Race} race */
export function copyDealLink({ game, deal }) {
  return copy(
    forSharing(publicUrl(`/play/${game}/${deal}`)),
    t("Link copied. It opens these same cards."),
  );
}

/**
 * @param {Race} race @param {Player | undefined} me
 * @param {Race | null} laterRound @param {Today | null} today @param {Session} [session]
 */
export function nextSteps(race, me, laterRound, today, session) {
  const onwards = me
    ? playersSteps(race, me, laterRound, today, session)
    : visitorsSteps(race, laterRound);
  // Second, so that it is never behind "More". Its page says when it opens, if it has not.
  /** @type {Steps[0]} */
  const review = me && !isOnDevice(race) && [t("Review"), `/review/${race.id}/${me.id}`];
  const [first, ...others] = onwards.filter(Boolean);
  const [main, ...rest] = /** @type {Step[]} */ (
    [first, review, ...others, ...lookingBack(race, me), [t("Home"), "/"]].filter(Boolean)
  );
  const more = rest.length > SECONDARY_STEPS + 1 ? rest.splice(SECONDARY_STEPS) : [];
  const openMore = () =>
    openDialog(
      t("More"),
      h(
        "div",
        "menu",
        more.map((step) => control(step)),
      ),
    );
  return [
    laterRound && h("p", { class: "centred", role: "status" }, roundInWords(laterRound)),
    control(main, "primary main-step"),
    actions(
      rest.map((step) => control(step, "small")),
      more.length > 0 && button(t("More"), openMore, "small"),
    ),
    me && policyOf(race).offersNewDeal && nextDealChooser(race),
  ];
}

/** @param {Step} step */
function control([label, to], look = "") {
  if (typeof to === "string") return linkButton(label, to, look);
  const act = () => {
    closeDialogs();
    return to();
  };
  return button(label, act, look);
}

/** @param {Race} race */
function roundInWords(race) {
  const { round, state } = race;
  if (state === "over") return t("The series has gone on: round {round} is over.", { round });
  if (state !== "waiting") return t("Round {round} is under way.", { round });
  if (mySeat(race)) return t("A rematch is on offer.");
  return hasRoom(race)
    ? t("Round {round} is open.", { round })
    : t("Round {round} is full.", { round });
}

/** @param {Race} round @returns {Step} */
function toRound(round) {
  const path = `/r/${round.id}`;
  if (round.state !== "waiting" || !mySeat(round))
    return [t("Go to round {round}", { round: round.round }), path];
  const join = () => {
    tab.set("ready", round.id);
    location.assign(path);
  };
  return [t("Join the rematch"), join];
}

/** @param {Race} race @param {Player} me @param {Race | null} laterRound
 * @param {Today | null} today @param {Session} [session] @returns {Steps} */
function playersSteps(race, me, laterRound, today, session) {
  const policy = policyOf(race);
  if (policy.event(race)) return [policy.event(race)];
  if (race.day) return dailySteps(race, me, today);
  if (race.rung) return afterLadder(race, today);
  const change = afterOthers(race, today);
  if (policy.offersNewDeal) {
    return [
      [t("New deal"), `/play/${race.game}`],
      [t("Restart this deal"), () => playAgain(race)],
      change,
    ];
  }
  const over = race.state === "over";
  const ender = session && mayEnd(race, me, session.now()) ? session : undefined;
  const rivals = rivalsOf(race, me);
  const noPeople = rivals.every((rival) => rival.bot);
  const again =
    policy.rematch && (over || (noPeople && ender)) ? rematchStep(race, rivals, ender) : null;
  /** @type {Step | undefined} */
  const end = ender && [t("End the race"), () => endRace(ender)];
  /** @type {Step | false} */
  const watch = !over && policy.watchable && [t("Watch the rest"), `/watch/${race.id}`];
  const next = laterRound ? toRound(laterRound) : again;
  const raceNow = `/match/${race.game}?now`;
  if (policy.waitingRoom === "queue") {
    /** @type {Step} */
    const queue = [t("New opponent"), raceNow];
    return laterRound ? [next, queue] : [queue, next, watch, change];
  }
  if (noPeople && !laterRound) return [[t("Next race"), raceNow], next, end, watch, change];
  return everyoneIsAway(race) ? [end, watch] : [next, watch, end, over && change];
}

/** @param {Race} race @param {Player[]} rivals @param {Session} [running] to end first
 * @returns {Step | null} */
function rematchStep(race, rivals, running) {
  const ask = async () => {
    if (running) {
      await endRace(running);
      const giveUpAt = Date.now() + ENDING_TAKES_MS;
      while (running.race.state !== "over" && Date.now() < giveUpAt) await sleep(50);
    }
    await enter(`/api/races/${race.id}/rematch`, undefined, { ready: true });
  };
  // A deleted account has lost its tag, and gets no seat in the next round.
  const deserted = rivals.every((rival) => !rival.bot && !rival.tag);
  if (policyOf(race).waitingRoom === "challenge") {
    return deserted ? null : [t("Rematch"), () => challenge(rivals[0], race.game)];
  }
  return [deserted ? t("Invite someone new") : String(policyOf(race).rematch), ask];
}

/** @param {Race} race @param {Player} me @param {Today | null} today @returns {Steps} */
function dailySteps(race, me, today) {
  const share = async () => shareResult(race, me, await fetchLeaders(race).catch(() => null));
  const { tableName, tablePath } = dailyOf(race);
  /** @type {Step | false} */
  const copyResult = policyOf(race).leaderboard && [t("Copy my result"), share];
  const onwards = !race.club && afterDaily(race, today);
  if (me.status === "won") return [onwards, copyResult, [tableName, tablePath]];
  /** @type {Step} */
  const retry = [t("Try again, unranked"), () => playAgain(race)];
  return [retry, onwards, [tableName, tablePath], copyResult];
}

/** @param {Race} race @param {Race | null} laterRound @returns {Steps} */
function visitorsSteps(race, laterRound) {
  const { game, deal } = race;
  return [
    laterRound && toRound(laterRound),
    policyOf(race).event(race),
    deal === null
      ? [t("Play today’s deal"), dailyOf(race).todayPath]
      : [t("Play this deal"), `/play/${game}/${deal}`],
  ];
}

/** @param {Race} race @param {Player} [me] @returns {Steps} */
function lookingBack(race, me) {
  if (!isReplayable(race)) return [];
  const dare = () => {
    const url = forSharing(publicUrl(`/ghost/${race.id}/${me?.id}`));
    const done = race.club
      ? t("Link copied. Any member of the club who opens it races your recorded game.")
      : t("Link copied. Whoever opens it races your recorded game.");
    return copy(url, done);
  };
  const label =
    me?.status === "won" ? t("Copy a “beat my time” link") : t("Copy a “beat my score” link");
  return [
    [t("Replay"), `/replay/${race.id}`],
    me && me.move_count > 0 && !me.paused && !race.rehearsal && [label, dare],
    race.verdict !== "lost" && [t("Watch the solver"), `/solution/${race.id}`],
    [t("Race a friend on this deal"), () => raceOnDeal(race)],
  ];
}
