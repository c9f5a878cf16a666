import { h, setText } from "../lib/dom.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asPlayer, fetchRace, site } from "../net/api.js";
import { reportButton } from "../report/button.js";
import { rulesOf } from "../rules/games.js";
import { linkButton } from "../ui/controls.js";
import { showDeadEnd, showWaiting } from "../ui/page.js";
import { inOrder } from "../ui/race-words.js";
import { fetchRecordings, Recording } from "../watch/recording.js";
import { ReplayViewer } from "../watch/replay-viewer.js";

const SOLVER_PACE_MS = 800;
const POLL_MS = 1000;

/** @param {string} id */
export async function showReplay(id) {
  const [race] = await Promise.all([fetchRace(id), site()]);
  const [winner] = inOrder(race.players);
  const rules = rulesOf(race.game);
  new ReplayViewer(race, rules, t("Replay"), await fetchRecordings(race, rules), (followed) => [
    linkButton(t("Review this game"), `/review/${id}/${followed.id}`),
    winner.status === "won" &&
      !race.rehearsal &&
      !winner.paused &&
      linkButton(t("Race the winner"), `/ghost/${id}/${winner.id}`),
    race.verdict !== "lost" && linkButton(t("Watch the solver"), `/solution/${id}`),
    reportButton({ race: id }, null, race.players),
  ]);
}

/** @param {string} id */
export async function showSolution(id) {
  const [race, { verdict, moves }] = await Promise.all([fetchRace(id), solve(id), site()]);
  if (verdict !== "won") {
    const text =
      verdict === "lost"
        ? t("The solver tried every line, and none of them wins. It wasn’t you.")
        : t("The solver ran out of time. There may be a win, but it did not find one.");
    return showDeadEnd(t("No win to show"), text);
  }
  const endMs = moves.length * SOLVER_PACE_MS;
  /** @type {import("../watch/stage.js").TimedRunner} */
  const runner = {
    id: "solver",
    // Translators: the program that finds a way to win a deal.
    name: t("The solver"),
    connected: true,
    status: "won",
    forfeited: false,
    home: race.goal,
    percent: 100,
    time_ms: null,
    ended_ms: endMs,
    place: null,
  };
  /** @type {import("../watch/recording.js").Log} */
  const log = moves.map((move, index) => [(index + 1) * SOLVER_PACE_MS, move]);
  /** The line is known to win, so progress is the share of it that has been played.
   * @type {ChartPoint[]} */
  const points = log.map(([ms]) => [ms, Math.round((100 * ms) / endMs)]);
  const rules = rulesOf(race.game);
  const recording = new Recording(rules, race, runner, log, points);
  new ReplayViewer(race, rules, t("The solver’s win"), [recording], () => null);
}

/** @param {string} id @returns {Promise<Solution>} */
async function solve(id) {
  const place = h("p", { role: "status" });
  showWaiting(t("Solving…"), place);
  for (;;) {
    /** @type {Solution | Working} */
    const answer = await asPlayer("GET", `/api/races/${id}/solution`);
    if ("verdict" in answer) return answer;
    const count = answer.ahead ?? 0;
    const ahead = t("{count, plural, one {# other} other {# others}} in the queue before you.", {
      count,
    });
    setText(place, count ? ahead : "");
    await sleep(POLL_MS);
  }
}
