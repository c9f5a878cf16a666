import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asMyself, asPlayer, fetchRace } from "../net/api.js";
import { explain, hasCode } from "../net/http.js";
import { ensureIdentity } from "../net/identity.js";
import { reloadIfOutdated } from "../net/release.js";
import { preconnect } from "../net/socket.js";
import { HeatTable } from "../tournament/heat-table.js";
import { callAttention, withdrawCall } from "../ui/attention.js";
import { heatBar, heatSheet } from "./heat.js";

const RETRY_MS = 1000;
const TABLE_BEFORE_START_MS = 3000;
const RESULT_SHOWN_MS = 4000;
/** After this long without a touch of the page, or a look at it, the player has gone. */
const PATIENCE_MS = 90_000;
const PASSING_TROUBLE = ["offline", "unavailable", "rate_limited", "no_such_race"];

/**
 * Why the visitor is not being dealt in.
 * @typedef {"stopped" | "idle" | "elsewhere" | "refused"} Rest
 */

/** Asks for a seat in each round, for as long as somebody is there to play it. */
export class ArenaSeat {
  /** It outlasts a reload, so that looking at the table again deals nobody in.
   * @type {Rest | null} */
  rest = history.state?.resting ? "stopped" : null;
  /** Why the last request for a seat failed. */
  trouble = "";
  /** The player's heat in the round before. @type {Race | null} */
  previous = null;
  /** @type {HeatTable | null} */
  #table = null;
  #bar = h("div", "arena-bar felt");
  #asking = false;
  #askAgainAt = 0;
  /** Whether the player has asked, and not this page on their behalf. */
  #invited = true;
  #giveUpAt = Infinity;
  #touchedAt = Date.now();
  #finishedAt = Infinity;
  #tableBeforeStartMs = TABLE_BEFORE_START_MS;
  #feed;
  #onChange;

  /** @param {import("./feed.js").ArenaFeed} feed @param {() => void} onChange */
  constructor(feed, onChange) {
    this.#feed = feed;
    this.#onChange = onChange;
    // Moves would not do as a sign of life, since the table makes some of them by itself.
    const touch = () => {
      this.#touchedAt = Date.now();
    };
    for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, touch, true);
  }

  get session() {
    return this.#table?.session;
  }

  /** Whether the table is shown in place of the arena's page. */
  get seated() {
    return Boolean(this.#table?.shown);
  }

  play() {
    this.#setRest(null);
    this.#invited = true;
    this.#giveUpAt = Infinity;
    this.#askAgainAt = 0;
    this.#onChange();
  }

  /** @param {Rest} why */
  stop(why) {
    this.#setRest(why);
    // Someone who has finished may go on looking at their heat.
    if (why !== "stopped" || this.session?.me?.status === "playing") this.#stand();
    this.#onChange();
  }

  /** Does whatever the time and the latest news call for. */
  follow() {
    const round = this.#feed.arena?.round ?? 0;
    if (this.session && round > Number(this.session.race.arena_round)) this.#moveOn(this.session);
    if (this.#table) this.#attend(this.#table);
    else if (this.rest || this.#asking) return;
    else if (Date.now() > this.#giveUpAt) this.#setRest("idle");
    // A hidden tab is not dealt in. Its player can still join as a latecomer.
    else if (!document.hidden && Date.now() >= this.#askAgainAt) this.#ask();
  }

  /** @param {Rest | null} why */
  #setRest(why) {
    this.rest = why;
    if (why !== "refused") this.trouble = "";
    if (why) withdrawCall();
    history.replaceState({ resting: why === "stopped" || why === "idle" }, "");
  }

  #stand() {
    this.#table?.close();
    this.#table = null;
    this.#finishedAt = Infinity;
  }

  /** @param {number} instant by the server's clock @returns {number} by this device's */
  #local(instant) {
    return instant - (this.session ?? this.#feed).now() + Date.now();
  }

  /** @param {import("../play/session.js").Session} session of a round that has ended */
  #moveOn({ race, players }) {
    const played = race.interrupted || this.#touchedAt >= this.#local(Number(race.starts_at));
    // From the round's end, which a device that has slept may have missed by hours.
    this.#giveUpAt = Math.min(Date.now(), this.#local(Number(race.ends_at))) + PATIENCE_MS;
    this.#stand();
    this.previous = { ...race, players };
    if (race.state !== "over") this.#readAgain(race.id);
    if (this.rest) return;
    if (played || this.#invited) callAttention(t("The next round is starting"));
    else this.#setRest("idle");
  }

  /** @param {string} id */
  async #readAgain(id) {
    const race = await fetchRace(id).catch(() => null);
    if (this.previous?.id === id) this.previous = race;
  }

  /** Shows the table from the countdown until the player's game has ended. @param {HeatTable} table */
  #attend(table) {
    const { session } = table;
    const { race, me } = session;
    const start = this.#local(Number(race.starts_at));
    update(this.#bar, heatBar(race, this.#feed.arena));
    if (me?.status !== "playing") return this.#afterGame(table);
    this.#finishedAt = Infinity;
    // Standing up frees the others from waiting for this player until the time is out.
    if (Date.now() > Math.max(start, this.#touchedAt) + PATIENCE_MS) {
      this.#stand();
      this.#setRest("idle");
    } else if (!table.shown && Date.now() >= start - this.#tableBeforeStartMs) {
      table.show(t("The arena"));
      callAttention(t("Your round is starting"));
    }
  }

  /** @param {HeatTable} table */
  #afterGame(table) {
    if (!table.shown) return;
    this.#finishedAt = Math.min(this.#finishedAt, Date.now());
    // Not from under someone who is reading or pressing something.
    const since = Math.max(this.#finishedAt, this.#touchedAt);
    const busy = table.session.me?.held || document.querySelector("dialog[open]");
    if (!busy && Date.now() > since + RESULT_SHOWN_MS) table.hide();
  }

  async #ask() {
    this.#asking = true;
    try {
      // Only the player's own tap may make a new account in place of a deleted one.
      const { id } = await (this.#invited ? asPlayer : asMyself)("POST", "/api/arena");
      preconnect(id);
      const [race, player] = await Promise.all([fetchRace(id), ensureIdentity()]);
      if (!this.rest && reloadIfOutdated(race, player)) return;
      if (!this.rest) this.#sit(race, player);
    } catch (error) {
      this.trouble = explain(error);
      if (hasCode(error, ...PASSING_TROUBLE)) this.#askAgainAt = Date.now() + error.retryAfterMs;
      else this.#setRest("refused");
    }
    this.#asking = false;
    this.#onChange();
  }

  /** @param {Race} race @param {Identity} player */
  #sit(race, player) {
    // However short the break, most of it is left for the result.
    const share = this.#invited ? Infinity : (Number(race.starts_at) - this.#feed.now()) / 3;
    this.#tableBeforeStartMs = Math.min(TABLE_BEFORE_START_MS, share);
    this.trouble = "";
    this.#invited = false;
    /** @param {Refusal} refusal */
    const onLost = ({ code }) => {
      if (code === "replaced") return this.stop("elsewhere");
      this.#stand();
      this.#askAgainAt = Date.now() + RETRY_MS;
      this.#giveUpAt = this.#touchedAt + PATIENCE_MS;
      this.#onChange();
    };
    const watch = () => {
      table.hide();
      this.#onChange();
    };
    const element = h("div", "stack heat-result");
    const draw = () => update(element, heatSheet(table.session, this.#feed.arena, watch));
    const table = new HeatTable(race, player, this.#bar, { results: { element, draw }, onLost });
    this.#table = table;
  }
}
