import { h } from "../lib/dom.js";
import { asPlayer, fetchRace, read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { boardHome } from "../rules/position.js";
import { describeMove } from "../table/speech.js";
import { actions, linkButton } from "../ui/controls.js";
import { showDeadEnd, showWaiting } from "../ui/page.js";
import { inOrder, raceCaption } from "../ui/race-words.js";
import { motionAllowed } from "../ui/settings.js";
import { Stage } from "../watch/stage.js";
import { Transport } from "../watch/transport.js";

const SOLVER_PACE_MS = 800;

/** @typedef {{runner: Runner, log: [number, string][], boards: Board[]}} Recording */

/** @param {string} id */
export async function showReplay(id) {
  /** @type {[Race, {players: {id: string, log: Recording["log"]}[]}]} */
  const [race, { players }] = await Promise.all([fetchRace(id), read(`/api/races/${id}/replay`)]);
  const recordings = race.players.map(async (runner) => {
    const { boards } = await read(`/api/races/${id}/replay/${runner.id}`);
    return { runner, boards, log: players.find((each) => each.id === runner.id)?.log ?? [] };
  });
  const [winner] = inOrder(race.players);
  screen(race, "Replay", await Promise.all(recordings), [
    winner?.status === "won" && linkButton("Race the winner", `/ghost/${id}/${winner.id}`),
    race.verdict !== "lost" && linkButton("Watch the solver", `/solution/${id}`),
  ]);
}

/** @param {string} id */
export async function showSolution(id) {
  showWaiting("Solving…");
  /** @type {[Race, {verdict: string, moves: string[], boards: Board[]}]} */
  const [race, { verdict, moves, boards }] = await Promise.all([
    fetchRace(id),
    asPlayer("GET", `/api/races/${id}/solution`),
  ]);
  if (verdict !== "won") {
    const text =
      verdict === "lost"
        ? "The solver tried every line, and none of them wins. It wasn’t you."
        : "The solver ran out of time. There may be a win, but it did not find one.";
    return showDeadEnd("No win to show", text);
  }
  /** @type {Runner} */
  const runner = {
    id: "solver",
    name: "The solver",
    connected: true,
    status: "won",
    forfeited: false,
    home: 52,
    time_ms: null,
    place: null,
  };
  /** @type {Recording["log"]} */
  const log = moves.map((move, index) => [(index + 1) * SOLVER_PACE_MS, move]);
  screen(race, "The solver’s win", [{ runner, log, boards }], null);
}

/** @param {Race} race @param {string} what @param {Recording[]} recordings @param {Child} links */
function screen(race, what, recordings, links) {
  const moments = recordings.flatMap(({ log }) => log.map(([ms]) => ms)).sort((a, b) => a - b);
  const transport = new Transport(moments);
  const points = new Map(recordings.map((each) => [each.runner.id, chartPoints(each)]));
  const describe = () => {
    const states = recordings.map((recording) => stateAt(recording, transport.at));
    return {
      runners: states.map(({ runner }) => runner),
      boards: new Map(states.map(({ runner, board }) => [runner.id, board])),
      points,
      elapsedMs: transport.at,
      spanMs: transport.length,
      caption: [h("strong", "", what), ` · ${raceCaption(race)}`],
      commentary: states.length === 1 ? states[0].commentary : "",
      extras: actions(
        linkButton("Play this deal", `/play/${race.game}/${race.deal}`, "gold"),
        links,
        linkButton("Results", `/r/${race.id}`),
      ),
    };
  };
  const options = { title: GAMES[race.game].title, controls: transport.element };
  const stage = new Stage(race.game, describe, options);
  transport.onChange = () => stage.redraw();
  if (motionAllowed()) transport.play();
}

/** @param {Recording} recording */
function chartPoints({ log, boards }) {
  return boards
    .map((board, made) => /** @type {ChartPoint} */ ([log[made - 1]?.[0] ?? 0, boardHome(board)]))
    .filter(([, home], index, all) => home !== all[index - 1]?.[1]);
}

/** @param {Recording} recording @param {number} ms */
function stateAt({ runner, log, boards }, ms) {
  const made = log.findLastIndex(([when]) => when <= ms) + 1;
  const board = boards[made];
  /** @type {Runner} */
  const underWay = { ...runner, status: "playing", connected: true, time_ms: null, place: null };
  return {
    board,
    runner: made === log.length ? runner : { ...underWay, home: boardHome(board) },
    commentary: made
      ? `Move ${made} of ${log.length}: ${describeMove(log[made - 1][1])}`
      : "The deal.",
  };
}
