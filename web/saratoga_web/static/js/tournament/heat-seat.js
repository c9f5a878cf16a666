import { h, update } from "../lib/dom.js";
import { ordinal, percent, resultTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { fetchRace } from "../net/api.js";
import { ApiError, explain } from "../net/http.js";
import { identity } from "../net/identity.js";
import { reloadIfOutdated } from "../net/release.js";
import { heldNotice } from "../play/held.js";
import { scoring } from "../play/outcome.js";
import { reportRaceButton } from "../play/report.js";
import { reactionBar } from "../reactions/bar.js";
import { callAttention, withdrawCall } from "../ui/attention.js";
import { actions, button, stat } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { mySeat } from "../ui/race-words.js";
import { SCORES_ONLY } from "../watch/stage.js";
import { isPlaying } from "./feed.js";
import { HeatTable, heatHeadline, movesFigure, scoreFigure } from "./heat-table.js";
import { OrganiserBar } from "./organiser-bar.js";
import { standbyNote } from "./own-review.js";
import { outageNote } from "./status.js";
import { timeUntil } from "./words.js";

const RETRY_MS = 1000;
// The last player to finish gets a moment to see their own result.
const LINGER_MS = 3000;

/** Takes the player into each of their heats, and out again when its round is over. */
export class HeatSeat {
  /** The seat has gone to another tab or device. */
  elsewhere = false;
  /** @type {string | null} */
  #heat = null;
  /** @type {HeatTable | null} */
  #table = null;
  /** @type {Race | null} */
  #result = null;
  #sheet = h("div", "stack heat-result");
  #lingering = 0;
  #bar;
  #feed;
  #onLeave;

  /** @param {import("./feed.js").Feed} feed @param {() => void} onLeave */
  constructor(feed, onLeave) {
    this.#bar = new OrganiserBar(feed);
    this.#feed = feed;
    this.#onLeave = onLeave;
  }

  /** Whether the table is shown in place of the tournament's page. */
  get seated() {
    return this.#table !== null;
  }

  follow() {
    const { tournament, you } = this.#feed;
    const playing = tournament && isPlaying(tournament) && you?.attendance !== "left";
    const heat = (playing && you?.race) || null;
    if (heat && heat !== this.#heat) {
      callAttention(t("Round {round} is starting", { round: tournament?.round ?? 0 }));
      this.#sit(heat);
    } else if (!heat && this.#heat) {
      withdrawCall();
      this.#heat = null;
      this.elsewhere = false;
      this.#lingering = setTimeout(() => this.leave(), this.seated ? LINGER_MS : 0);
    }
    this.#bar.draw();
    this.#drawResult();
  }

  /** Back to the table of the present heat. */
  return() {
    if (this.#heat) this.#sit(this.#heat);
  }

  leave() {
    this.#clear();
    this.#onLeave();
  }

  #clear() {
    clearTimeout(this.#lingering);
    this.#table?.close();
    this.#table = this.#result = null;
  }

  /** @param {string} heat */
  async #sit(heat) {
    this.#heat = heat;
    this.elsewhere = false;
    clearTimeout(this.#lingering);
    try {
      const race = await fetchRace(heat);
      const player = identity();
      if (this.#heat !== heat || !player || reloadIfOutdated(race, player)) return;
      const draw = (/** @type {Race} */ latest) => {
        this.#result = latest;
        this.#drawResult();
      };
      /** @param {Refusal} refusal */
      const onLost = ({ code }) => {
        this.elsewhere = code === "replaced";
        this.leave();
      };
      this.#clear();
      const results = { element: this.#sheet, draw };
      this.#table = new HeatTable(race, player, this.#bar.element, { results, onLost });
      this.#table.show(this.#feed.tournament?.name ?? "");
    } catch (error) {
      if (!(error instanceof ApiError))
        return toast(`${explain(error)} ${t("Reload the page to play.")}`);
      // The round's clock is running, so this retries without asking the player.
      setTimeout(() => this.#heat === heat && this.#sit(heat), RETRY_MS);
    }
  }

  #drawResult() {
    const { tournament, live, you } = this.#feed;
    const race = this.#result;
    const me = race && mySeat(race);
    if (!me || !tournament) return;
    const index = live?.finishers.findIndex(({ player }) => player === me.id) ?? -1;
    const now = this.#feed.now();
    const running = isPlaying(tournament);
    const outage = outageNote(tournament);
    const count = live?.playing ?? 0;
    const others = count > 0 && [
      t("{count, plural, one {# player} other {# players}} still playing.", { count }),
      " ",
    ];
    const howScored = me.status === "won" && !me.held && !race.interrupted && scoring(race);
    const watch = race.scores_only ? t("See the scores") : t("Watch the others");
    update(
      this.#sheet,
      h("h2", "centred", heatHeadline(me)),
      heldNotice(race, me, { also: standbyNote(tournament, you) }),
      !running && outage && h("p", "warning", outage),
      h(
        "div",
        "stats",
        scoreFigure(race, me),
        movesFigure(me),
        countedTime(me),
        // Translators: under a place, such as "3rd": the third to finish.
        !scoring(race) && live && index >= 0 && stat(ordinal(live.cleared - index), t("to finish")),
      ),
      howScored && h("p", "centred", howScored),
      reactionBar(this.#table?.session),
      running && h("p", "muted centred", others, roundClock(tournament, now)),
      running && race.scores_only && h("p", "muted centred small", SCORES_ONLY),
      actions(
        button(running ? watch : t("Standings"), () => this.leave(), "primary"),
        reportRaceButton(race),
      ),
    );
  }
}

/** @param {Tournament} tournament @param {number} now */
function roundClock({ round, latest_round: latest }, now) {
  if (!latest) return null;
  return now < latest.starts_at
    ? t("Round {round} starts in {time}.", { round, time: timeUntil(latest.starts_at, now) })
    : t("Round {round} ends within {time}.", { round, time: timeUntil(latest.ends_at, now) });
}

/** @param {Player} me */
function countedTime({ time_ms, handicap }) {
  if (time_ms === null || !handicap) return null;
  return stat(
    resultTime(Math.floor((time_ms * handicap) / 100)),
    // Translators: under a time, of which a handicap counts only this share.
    t("counted, at {percent}", { percent: percent(handicap) }),
  );
}
