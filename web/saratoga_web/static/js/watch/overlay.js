import { h } from "../lib/dom.js";
import { keepFresh, sleep } from "../lib/timing.js";
import { keepAwake } from "../lib/wake-lock.js";
import { t } from "../lib/words.js";
import { site } from "../net/api.js";
import { explain, hasCode } from "../net/http.js";
import { rulesOf } from "../rules/games.js";
import { mount } from "../ui/page.js";
import { raceCaption } from "../ui/race-words.js";
import { LiveRace, liveScene } from "./live-race.js";
import { currentRound, currentRoundOfSeries, mayHaveLaterRound } from "./rounds.js";
import { Stage } from "./stage.js";

const TICK_MS = 500;
const POLL_MS = 1500;

/** A series on a stream, round after round. It runs unattended, so it must recover by itself. */
export class Overlay {
  /** @type {LiveRace | null} */
  #live = null;
  /** @type {Stage | null} */
  #stage = null;
  #raceId;
  #seriesId;

  /** @param {string} raceId @param {string | null} seriesId for when that race no longer exists */
  constructor(raceId, seriesId) {
    this.#raceId = raceId;
    this.#seriesId = seriesId;
  }

  async start() {
    keepAwake();
    setInterval(() => this.#stage?.redraw(), TICK_MS);
    keepFresh(() => this.#followRematch(), POLL_MS);
    await this.#tuneIn();
  }

  /** Shows the current round, trying for as long as the server is away. */
  async #tuneIn() {
    try {
      await this.#show(await this.#findRound());
    } catch (error) {
      const gone = hasCode(error, "no_such_race", "not_found");
      showLine(gone ? t("This race has expired.") : explain(error));
      if (hasCode(error, "offline", "unavailable", "rate_limited")) {
        sleep(POLL_MS).then(() => this.#tuneIn());
      }
    }
  }

  async #findRound() {
    try {
      return await currentRound(this.#raceId);
    } catch (error) {
      if (!hasCode(error, "no_such_race") || !this.#seriesId) throw error;
      return currentRoundOfSeries(this.#seriesId);
    }
  }

  async #followRematch() {
    const shown = this.#live?.race;
    if (!shown || !mayHaveLaterRound(shown)) return;
    const current = await currentRound(shown.id);
    // A result is better viewing than a lobby, which may never start.
    if (current.id !== shown.id && current.state !== "waiting") await this.#show(current);
  }

  /** @param {Race} race */
  async #show(race) {
    const { spectator_delay_ms: delayMs } = await site();
    this.#live?.close();
    const live = new LiveRace(race, {
      delayMs,
      onChange: () => this.#stage?.redraw(),
      onEnd: ({ code, message }) => {
        this.#live = this.#stage = null;
        this.#seriesId = live.race.series ?? this.#seriesId;
        if (code === "no_such_race") this.#tuneIn();
        else showLine(message);
      },
    });
    const describe = () => ({
      ...liveScene([live]),
      caption: [h("strong", "", live.status), ` · ${raceCaption(live.race)}`],
    });
    this.#live = live;
    this.#stage = new Stage(rulesOf(race.game), describe, { overlay: true });
  }
}

/** @param {string} text */
function showLine(text) {
  mount("overlay", t("Overlay"), h("div", "stage felt", h("p", "stage-head", text)));
}
