/** The pages for playing, which are all that a first visit has to download.
 * @type {import("../start.js").Routes} */
export const ROUTES = {
  "/": async () => (await import("../pages/home.js")).showHome(),
  "/r/{id}": async ({ id }) => (await import("../pages/race.js")).showRace(id),
  "/ghost/{id}/{player}": async ({ id, player }) =>
    (await import("../pages/ghost.js")).showGhost(id, player),
  "/play/{game}": async ({ game }) => (await import("../pages/launch.js")).launchPractice(game),
  "/play/{game}/{deal}": async ({ game, deal }) =>
    (await import("../pages/launch.js")).launchPractice(game, deal),
  "/offline/{id}": async ({ id }) => (await import("../pages/offline.js")).showOfflineGame(id),
  "/daily/{game}": async ({ game }) => (await import("../pages/launch.js")).launchDaily(game),
  "/match/{game}": async ({ game }) => (await import("../pages/launch.js")).launchMatch(game),
  "/ladder/{game}": async ({ game }) => (await import("../pages/launch.js")).launchLadder(game),
  "/how/{game}": async ({ game }) => (await import("../pages/how.js")).showHow(game),
  "/learn/{game}": async ({ game }) => (await import("../pages/guide.js")).showGuide(game),
  "/c/{id}/daily": async ({ id }) => (await import("../pages/launch.js")).launchClubDaily(id),
  "/arena": async () => (await import("../pages/arena.js")).showArena(),
  // The server writes these three whole.
  "/about": async () => {},
  "/privacy": async () => {},
  "/terms": async () => {},
};
