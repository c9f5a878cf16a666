import { styled } from "./lib/styles.js";
import { GAMES } from "./rules/games.js";

/** @typedef {(params: RouteParams) => Promise<void>} View */

const launch = () => styled(import("./pages/launch.js"));
const leaderboard = () => styled(import("./pages/leaderboard.js"));
const replay = () => styled(import("./pages/replay.js"));
const watch = () => styled(import("./pages/watch.js"));

/** @type {Record<string, View>} The server lists the same paths in `saratoga_web.PAGES`. */
const ROUTES = {
  "/": async () => (await styled(import("./pages/home.js"))).showHome(),
  "/r/{id}": async ({ id }) => (await styled(import("./pages/race.js"))).showRace(id),
  "/watch/{id}": async ({ id }) => (await watch()).showWatch(id),
  "/overlay/{id}": async ({ id }) => (await watch()).showWatch(id, { overlay: true }),
  "/replay/{id}": async ({ id }) => (await replay()).showReplay(id),
  "/solution/{id}": async ({ id }) => (await replay()).showSolution(id),
  "/ghost/{id}/{player}": async ({ id, player }) =>
    (await styled(import("./pages/ghost.js"))).showGhost(id, player),
  "/play/{game}": async ({ game }) => (await launch()).launchPractice(game),
  "/play/{game}/{deal}": async ({ game, deal }) => (await launch()).launchPractice(game, deal),
  "/daily/{game}": async ({ game }) => (await launch()).launchDaily(game),
  "/match/{game}": async ({ game }) => (await launch()).launchMatch(game),
  "/how/{game}": async ({ game }) => (await styled(import("./pages/how.js"))).showHow(game),
  "/leaderboard/{game}": async ({ game }) => (await leaderboard()).showLeaderboard(game, "today"),
  "/leaderboard/{game}/{day}": async ({ game, day }) =>
    (await leaderboard()).showLeaderboard(game, day),
  "/ratings/{game}": async ({ game }) =>
    (await styled(import("./pages/ratings.js"))).showRatings(game),
  "/me": async () => (await styled(import("./pages/profile.js"))).showProfile(),
  "/link": async () => (await styled(import("./pages/link.js"))).showLink(),
};

/** @param {string} path */
export function findRoute(path) {
  for (const [pattern, show] of Object.entries(ROUTES)) {
    const match = path.match(`^${pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (!match) continue;
    const params = { ...match.groups };
    return params.game && !Object.hasOwn(GAMES, params.game) ? null : { show, params };
  }
  return null;
}
