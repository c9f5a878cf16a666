import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { fetchRace, publicUrl, site } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { loadRules } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { showFailure } from "../ui/page.js";
import { hasRoom, isReplayable, mySeat, raceCaption } from "../ui/race-words.js";
import { copy } from "../ui/share.js";
import { LiveRace, liveScene } from "../watch/live-race.js";
import { Overlay } from "../watch/overlay.js";
import { currentRound, currentRoundOfSeries } from "../watch/rounds.js";
import { placeInQueue, queueNotice } from "../watch/seat-queue.js";
import { Stage } from "../watch/stage.js";

const TICK_MS = 500;
const POLL_MS = 2000;

/** @param {string} id @param {{overlay?: boolean}} [options] */
export async function showWatch(id, { overlay = false } = {}) {
  if (overlay) return new Overlay(id, new URLSearchParams(location.search).get("series")).start();
  const [race, { spectator_delay_ms }] = await Promise.all([fetchRace(id), site()]);
  new SpectatorPage(race, await loadRules(race.game), spectator_delay_ms);
}

class SpectatorPage {
  /** The series' current round, if it is a later one than this. @type {Race | null} */
  #next = null;
  /** @type {string | null} */
  #rematchSeen = null;
  #queued;
  #live;
  #stage;

  /** @param {Race} race @param {Rules} rules @param {number} delayMs */
  constructor(race, rules, delayMs) {
    this.#queued = placeInQueue(race) > 0;
    this.#live = new LiveRace(race, {
      delayMs,
      onChange: () => this.#changed(),
      onEnd: (refusal) => this.#leave(refusal).catch(showFailure),
    });
    this.#stage = new Stage(rules, () => this.#scene());
    setInterval(() => this.#stage.redraw(), TICK_MS);
    keepFresh(() => this.#findNextRound(), POLL_MS);
  }

  #changed() {
    const { race } = this.#live;
    const seatedIn = [race, this.#next].find((round) => round && mySeat(round));
    if (this.#queued && seatedIn) location.replace(`/r/${seatedIn.id}`);
    // The seat may be given in a round that this page has yet to hear of.
    this.#queued = !seatedIn && (placeInQueue(race) > 0 || (this.#queued && race.rematch !== null));
    if (race.rematch !== this.#rematchSeen) {
      this.#rematchSeen = race.rematch;
      this.#findNextRound().catch(() => {}); // The next poll tries again.
    }
    this.#stage.redraw();
  }

  async #findNextRound() {
    const { id, rematch } = this.#live.race;
    if (!rematch && !this.#next) return;
    const current = await currentRound(id);
    this.#next = current.id === id ? null : current;
    this.#changed();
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
    const watching = audience > 0 && h("span", "audience", ` · ${audience} watching`);
    return {
      ...liveScene([this.#live]),
      caption: [h("strong", "", status), ` · ${raceCaption(race)}`, watching],
      notice: queueNotice(race, this.#next),
      extras: this.#links(),
    };
  }

  #links() {
    const { race } = this.#live;
    const { id, state, series } = race;
    const next = this.#next;
    const me = mySeat(race);
    const overlayUrl = publicUrl(`/overlay/${id}${series ? `?series=${series}` : ""}`);
    const copyOverlay = () =>
      copy(overlayUrl, "Link copied. Add it to your stream as a browser source.");
    return actions(
      state === "over" && linkButton(me ? "Results and rematch" : "Results", `/r/${id}`, "gold"),
      state !== "over" && me && linkButton("Back to my table", `/r/${id}`),
      hasRoom(race) && !me && linkButton("Take a seat", `/r/${id}`, "gold"),
      next && nextRoundLinks(next),
      isReplayable(race) && linkButton("Replay", `/replay/${id}`),
      state !== "over" && button("Copy overlay link", copyOverlay),
    );
  }
}

/** @param {Race} round */
function nextRoundLinks(round) {
  const canPlay = round.state === "waiting" && (hasRoom(round) || mySeat(round));
  return [
    canPlay && linkButton(`Play round ${round.round}`, `/r/${round.id}`),
    linkButton(
      `${round.state === "over" ? "See" : "Watch"} round ${round.round}`,
      `/watch/${round.id}`,
    ),
  ];
}
