import { h } from "../lib/dom.js";
import { LANGUAGE } from "../lib/language.js";
import { policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { keepAwake } from "../lib/wake-lock.js";
import { t } from "../lib/words.js";
import { fetchRace, publicUrl, site } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { remarks } from "../play/outcome.js";
import { forgetSeat } from "../play/seat-memory.js";
import { reportButton } from "../report/button.js";
import { rulesOf } from "../rules/games.js";
import { callAttention } from "../ui/attention.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { showFailure } from "../ui/page.js";
import { hasRoom, holdsAttention, isReplayable, mySeat, raceCaption } from "../ui/race-words.js";
import { copy } from "../ui/share.js";
import { LiveRace, liveScene } from "../watch/live-race.js";
import { Overlay } from "../watch/overlay.js";
import { currentRound, currentRoundOfSeries, mayHaveLaterRound } from "../watch/rounds.js";
import { placeInQueue, queueNotice } from "../watch/seat-queue.js";
import { Stage } from "../watch/stage.js";

const TICK_MS = 500;
const POLL_MS = 2000;

/** @param {string} id @param {{overlay?: boolean}} [options] */
export async function showWatch(id, { overlay = false } = {}) {
  if (overlay) return new Overlay(id, new URLSearchParams(location.search).get("series")).start();
  const [race, { spectator_delay_ms }] = await Promise.all([fetchRace(id), site()]);
  new SpectatorPage(race, rulesOf(race.game), spectator_delay_ms);
}

class SpectatorPage {
  /** The series' current round, if it is a later one than this. @type {Race | null} */
  #next = null;
  /** The race as it last was. */
  #seen;
  #live;
  #stage;

  /** @param {Race} race @param {Rules} rules @param {number} delayMs */
  constructor(race, rules, delayMs) {
    this.#seen = race;
    if (placeInQueue(race)) tab.set("queued", race.id);
    this.#live = new LiveRace(race, {
      delayMs,
      onChange: () => this.#changed(),
      onEnd: (refusal) => this.#leave(refusal).catch(showFailure),
    });
    this.#stage = new Stage(rules, () => this.#scene());
    setInterval(() => this.#tick(), TICK_MS);
    this.#keepLookingAhead();
  }

  get #queued() {
    return tab.get("queued") === this.#live.race.id;
  }

  #tick() {
    const rounds = [this.#live.race, this.#next];
    keepAwake(rounds.some((round) => round && holdsAttention(round, this.#live.now())));
    this.#stage.redraw();
  }

  #changed() {
    const [before, race] = [this.#seen, this.#live.race];
    this.#stage.redraw();
    if (race === before) return;
    this.#seen = race;
    if (placeInQueue(race) && !placeInQueue(before)) tab.set("queued", race.id);
    if (before.state === "waiting" && race.state !== "waiting")
      callAttention(t("The race is starting"));
    this.#followQueue();
    if (race.rematch !== before.rematch) this.#findNextRound();
  }

  /** Takes someone who queued to the seat that they were given, or to the next round's queue. */
  #followQueue() {
    const { race } = this.#live;
    const next = this.#next;
    const round = mySeat(race) ? race : next && (mySeat(next) || placeInQueue(next)) && next;
    if (!round || !this.#queued) return;
    forgetSeat(race.id);
    location.replace(`/r/${round.id}`);
  }

  /** A listed race's spectators are not told of its rematch, so they must ask. */
  async #keepLookingAhead() {
    for (;;) {
      if (!document.hidden || this.#queued) await this.#findNextRound();
      await sleep(POLL_MS);
    }
  }

  async #findNextRound() {
    const { race } = this.#live;
    if (!mayHaveLaterRound(race)) return;
    const current = await currentRound(race.id).catch(() => null);
    if (!current) return; // The next poll tries again.
    this.#next = current.id === race.id ? null : current;
    this.#followQueue();
    this.#stage.redraw();
  }

  /** An unused rematch lobby leads back to the round before it. @param {Refusal} refusal */
  async #leave({ code, message }) {
    const { series } = this.#live.race;
    if (code !== "no_such_race" || !series) throw new ApiError(code, message);
    location.replace(`/watch/${(await currentRoundOfSeries(series)).id}`);
  }

  /** @returns {import("../watch/stage.js").Scene} */
  #scene() {
    const { race, status, audience } = this.#live;
    const watching =
      audience > 0 && h("span", "audience", " · ", t("{count} watching", { count: audience }));
    return {
      ...liveScene([this.#live]),
      caption: [h("strong", "", status), ` · ${raceCaption(race)}`, watching],
      notice: [
        remarks(race).map((remark) => h("p", "", remark)),
        queueNotice(race, this.#next),
        waysOn(race, this.#next),
      ],
      extras: extras(race),
    };
  }
}

/** @param {Race} race @param {Race | null} next */
function waysOn(race, next) {
  const { id, state } = race;
  const me = mySeat(race);
  const { event, rematch } = policyOf(race);
  const whole = event(race);
  const links = [
    state === "over" &&
      linkButton(me && rematch ? t("Results and rematch") : t("Results"), `/r/${id}`, "gold"),
    state !== "over" && me && linkButton(t("Back to my table"), `/r/${id}`),
    hasRoom(race) && !me && linkButton(t("Take a seat"), `/r/${id}`, "gold"),
    next && nextRoundLinks(next),
    whole && linkButton(...whole),
    isReplayable(race) && linkButton(t("Replay"), `/replay/${id}`),
  ];
  return links.some(Boolean) && actions(links);
}

/** @param {Race} race */
function extras({ id, state, series, players }) {
  const url = new URL(publicUrl(`/overlay/${id}${series ? `?series=${series}` : ""}`));
  // A streaming program has its own browser, which knows nothing of the streamer's language.
  if (LANGUAGE !== "en") url.searchParams.set("lang", LANGUAGE);
  const copyOverlay = () =>
    copy(url.href, t("Link copied. Add it to your stream as a browser source."));
  return actions(
    state !== "over" && button(t("Copy overlay link"), copyOverlay),
    reportButton({ race: id }, null, players),
  );
}

/** @param {Race} round */
function nextRoundLinks(round) {
  const canPlay = round.state === "waiting" && (hasRoom(round) || mySeat(round));
  return [
    canPlay && linkButton(t("Play round {round}", { round: round.round }), `/r/${round.id}`),
    linkButton(
      round.state === "over"
        ? t("See round {round}", { round: round.round })
        : t("Watch round {round}", { round: round.round }),
      `/watch/${round.id}`,
    ),
  ];
}
