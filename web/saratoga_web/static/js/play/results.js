import { levelMove } from "../ladder/move.js";
import { fetchToday } from "../ladder/today.js";
import { h, update } from "../lib/dom.js";
import { clockTime, resultTime } from "../lib/format.js";
import { dailyOf, isOnDevice, policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { findGame, isUnsaved } from "../offline/store.js";
import { ratingNote } from "../progress/newcomers.js";
import { reactionBar } from "../reactions/bar.js";
import { callAttention } from "../ui/attention.js";
import { button, link, stat } from "../ui/controls.js";
import { boardTable, fetchLeaders, standingInWords } from "../ui/daily.js";
import { mySeat } from "../ui/race-words.js";
import { holdOffTaps } from "../ui/stray-taps.js";
import { tallyWords } from "../ui/tally-words.js";
import { currentRound, mayHaveLaterRound } from "../watch/rounds.js";
import { everyoneIsAway } from "./ending.js";
import { heldNotice, unratedNote } from "./held.js";
import { nextSteps } from "./next-steps.js";
import { explanation, headline, medalOf, remarks } from "./outcome.js";
import { medal, placings, ratingChange, shortList } from "./placings.js";
import { absenceNote, UNSAVED } from "./race-notes.js";
import { reportRaceButton } from "./report.js";
import { SeriesTable } from "./series.js";

export { headline };

const TICK_MS = 1000;
const TICKS_BETWEEN_CHECKS = { round: 4, leaderboard: 30 };

/** How a race came out, for one of its players or for a visitor. */
export class Results {
  #summary = h("div", "stack");
  #timeLeft = h("p", "muted centred small time-left");
  #steps = h("div", "stack steps");
  #series = new SeriesTable();
  element = h(
    "div",
    "results stack",
    this.#summary,
    this.#timeLeft,
    this.#steps,
    this.#series.element,
  );
  /** @type {Race | null} */
  #race = null;
  /** The series' latest round, if it is a later one than this. @type {Race | null} */
  #laterRound = null;
  /** @type {Leaderboard | null} */
  #leaderboard = null;
  /** @type {import("../ladder/today.js").Today | null} */
  #today = null;
  #showsEveryone = false;
  #session;

  /** @param {import("./session.js").Session} [session] */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Race} race */
  draw(race) {
    const before = this.#race;
    this.#race = race;
    this.#redraw(race);
    if (!before) this.#keepUp();
    if (!before) this.#learnOfToday(race);
    const judged = before && mySeat(before)?.held !== mySeat(race)?.held;
    if (!before || judged || before.rematch !== race.rematch) this.#check(race);
  }

  /** @param {Race} race */
  #redraw(race) {
    const me = mySeat(race);
    const board = this.#leaderboard;
    const shown = shortList(race, this.#showsEveryone ? undefined : me);
    const showEveryone = () => {
      this.#showsEveryone = true;
      this.#redraw(race);
    };
    const note = unratedNote(race, me) || ratingNote(me?.rating);
    const report = reportRaceButton(race);
    update(
      this.#summary,
      moment(race, me),
      me && heldNotice(race, me),
      me && levelMove(race),
      me && figures(race, me, board?.you && this.#today?.streak),
      board && standing(race, board),
      board && leaders(board),
      (race.players.length > 1 || !me) && placings(race, shown, me),
      shown.length < race.players.length &&
        button(t("Show all {count}", { count: race.players.length }), showEveryone, "plain small"),
      reactionBar(this.#session),
      (note || report) && h("div", "split table-foot", h("p", "grow muted small", note), report),
    );
    this.#series.follow(race);
    this.#drawOutlook(race);
  }

  /** What changes with time alone. @param {Race} race */
  #drawOutlook(race) {
    const session = this.#session;
    const now = session?.now();
    const timed = race.state === "running" && race.ends_at && now;
    const away = race.state === "running" && everyoneIsAway(race);
    const words = [
      isOnDevice(race) && whereItIs(race),
      away && t("Everyone still playing is away."),
      timed && t("The race ends within {time}.", { time: clockTime(Number(race.ends_at) - now) }),
    ];
    update(this.#timeLeft, (session && absenceNote(session)) || words.filter(Boolean).join(" "));
    update(this.#steps, nextSteps(race, mySeat(race), this.#laterRound, this.#today, session));
  }

  /** A club's and an event's results lead only back to their own pages. @param {Race} race */
  async #learnOfToday(race) {
    if (!mySeat(race) || isOnDevice(race) || race.club || policyOf(race).event(race)) return;
    this.#today = await fetchToday(this.#session?.now() ?? Date.now()).catch(() => null);
    const offered = this.#steps.textContent;
    this.#redraw(this.#race ?? race);
    if (this.#steps.textContent !== offered) holdOffTaps(this.#steps);
  }

  #keepUp() {
    let ticks = 0;
    const ticker = setInterval(() => {
      if (!this.element.isConnected || !this.#race) return clearInterval(ticker);
      this.#drawOutlook(this.#race);
      const pause = TICKS_BETWEEN_CHECKS[this.#race.day ? "leaderboard" : "round"];
      if (++ticks % pause === 0 && !document.hidden) this.#check(this.#race);
    }, TICK_MS);
  }

  /** Fetches the news that the race's socket does not push. @param {Race} race */
  async #check(race) {
    try {
      if (policyOf(race).leaderboard) this.#leaderboard = await fetchLeaders(race);
      // A player's socket tells of the rematch.
      else if (this.#session ? race.rematch : mayHaveLaterRound(race)) {
        const current = await currentRound(race.id);
        const offered = current.state === "waiting" && mySeat(current);
        if (offered && current.id !== this.#laterRound?.id)
          callAttention(t("A rematch is on offer"));
        this.#laterRound = current.id === race.id ? null : current;
      } else return;
    } catch {
      return; // The result is shown anyway, and the next check tries again.
    }
    this.#redraw(this.#race ?? race);
  }
}

/** What becomes of an offline game that has yet to be sent. @param {Race} race */
function whereItIs({ id }) {
  if (!findGame(id)?.log.length) return "";
  return isUnsaved(id) ? UNSAVED : t("It goes into your history once you are back online.");
}

/** @param {Race} race @param {Player} [me] */
function moment(race, me) {
  const earned = me && medalOf(race, me);
  const note = me && explanation(race, me);
  return h(
    "header",
    "moment",
    earned && medal(earned, race.players.length > 1 ? String(earned) : "★"),
    h("h2", "headline", headline(race, me)),
    me?.personal_best && h("p", "new-best", h("span", "", t("New personal best"))),
    remarks(race).map((remark) => h("p", "small", remark)),
    note && h("p", "muted small", note),
  );
}

/** @param {Race} race @param {Player} me @param {number | null} [streak] */
function figures(race, { time_ms, home, move_count: count, assisted, rating }, streak) {
  return h(
    "div",
    "stats",
    time_ms === null
      ? stat(home, tallyWords(race).caption(home))
      : stat(resultTime(time_ms), t("time")),
    assisted
      ? stat(count, t("{count, plural, one {move} other {moves}}, with hints", { count }))
      : stat(count, t("{count, plural, one {move} other {moves}}", { count })),
    rating && stat(ratingChange(rating), t("rating")),
    // Translators: a caption under the number of days in a row.
    streak ? stat(streak, t("{streak, plural, other {day streak}}", { streak })) : null,
  );
}

/** @param {Race} race @param {Leaderboard} board */
function standing(race, board) {
  const { tableName, tablePath } = dailyOf(race);
  const toTable = !race.club && link(tableName, tablePath); // A club's is among the steps.
  return (board.you || toTable) && h("p", "centred", standingInWords(board), " ", toTable);
}

/** @param {Leaderboard} board */
function leaders(board) {
  if (board.total) return boardTable(board);
  return h("p", "muted centred", t("Nobody is on this day’s leaderboard yet."));
}
