import { GAMES } from "./rules/games.js";

/** Every page of the site. The server runs this file to learn the paths, so pages, which need a
 * document, are imported on demand. They are in the bundle all the same.
 * @type {Record<string, (params: RouteParams) => Promise<unknown>>} */
export const ROUTES = {
  "/": async () => (await import("./pages/home.js")).showHome(),
  "/r/{id}": async ({ id }) => (await import("./pages/race.js")).showRace(id),
  "/watch/{id}": async ({ id }) => (await import("./pages/watch.js")).showWatch(id),
  "/overlay/{id}": async ({ id }) =>
    (await import("./pages/watch.js")).showWatch(id, { overlay: true }),
  "/replay/{id}": async ({ id }) => (await import("./pages/replay.js")).showReplay(id),
  "/solution/{id}": async ({ id }) => (await import("./pages/replay.js")).showSolution(id),
  "/review/{id}/{player}": async ({ id, player }) =>
    (await import("./pages/review.js")).showReview(id, player),
  "/ghost/{id}/{player}": async ({ id, player }) =>
    (await import("./pages/ghost.js")).showGhost(id, player),
  "/play/{game}": async ({ game }) => (await import("./pages/launch.js")).launchPractice(game),
  "/play/{game}/{deal}": async ({ game, deal }) =>
    (await import("./pages/launch.js")).launchPractice(game, deal),
  "/daily/{game}": async ({ game }) => (await import("./pages/launch.js")).launchDaily(game),
  "/match/{game}": async ({ game }) => (await import("./pages/launch.js")).launchMatch(game),
  "/ladder/{game}": async ({ game }) => (await import("./pages/launch.js")).launchLadder(game),
  "/how/{game}": async ({ game }) => (await import("./pages/how.js")).showHow(game),
  "/learn/{game}": async ({ game }) => (await import("./pages/guide.js")).showGuide(game),
  "/leaderboard/{game}": async ({ game }) =>
    (await import("./pages/leaderboard.js")).showLeaderboard(game, "today"),
  "/leaderboard/{game}/{day}": async ({ game, day }) =>
    (await import("./pages/leaderboard.js")).showLeaderboard(game, day),
  "/ratings/{game}": async ({ game }) => (await import("./pages/ratings.js")).showRatings(game),
  "/calendar/{game}": async ({ game }) => (await import("./pages/calendar.js")).showCalendar(game),
  "/player/{id}": async ({ id }) => (await import("./pages/player.js")).showPlayer(id),
  "/clubs": async () => (await import("./pages/clubs.js")).showClubs(),
  "/c/{id}": async ({ id }) => (await import("./pages/club.js")).showClub(id),
  "/c/{id}/daily": async ({ id }) => (await import("./pages/launch.js")).launchClubDaily(id),
  "/c/{id}/{section}": async ({ id, section }) =>
    (await import("./pages/club.js")).showClub(id, section),
  "/arena": async () => (await import("./pages/arena.js")).showArena(),
  "/host": async () => (await import("./pages/host.js")).showHost(),
  "/t/{id}": async ({ id }) => (await import("./pages/tournament.js")).showTournament(id),
  "/t/{id}/screen": async ({ id }) => (await import("./tournament/screen.js")).showScreen(id),
  "/me": async () => (await import("./pages/profile.js")).showProfile(),
  "/link": async () => (await import("./pages/link.js")).showLink(),
  "/admin": async () => (await import("./pages/admin.js")).showAdmin(),
  // The server writes these three whole.
  "/about": async () => {},
  "/privacy": async () => {},
  "/terms": async () => {},
};

/** @param {string} path @returns {(() => Promise<unknown>) | null} a function that shows its page */
export function findRoute(path) {
  for (const [pattern, show] of Object.entries(ROUTES)) {
    const match = path.match(`^${pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (!match) continue;
    const params = { ...match.groups };
    return params.game && !Object.hasOwn(GAMES, params.game) ? null : () => show(params);
  }
  return null;
}
