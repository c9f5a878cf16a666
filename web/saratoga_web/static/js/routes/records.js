/** The pages that look on or back: watching, replays, reviews, tables, and a player’s account.
 * @type {import("../start.js").Routes} */
export const ROUTES = {
  "/watch/{id}": async ({ id }) => (await import("../pages/watch.js")).showWatch(id),
  "/overlay/{id}": async ({ id }) =>
    (await import("../pages/watch.js")).showWatch(id, { overlay: true }),
  "/replay/{id}": async ({ id }) => (await import("../pages/replay.js")).showReplay(id),
  "/solution/{id}": async ({ id }) => (await import("../pages/replay.js")).showSolution(id),
  "/review/{id}/{player}": async ({ id, player }) =>
    (await import("../pages/review.js")).showReview(id, player),
  "/leaderboard/{game}": async ({ game }) =>
    (await import("../pages/leaderboard.js")).showLeaderboard(game, "today"),
  "/leaderboard/{game}/{day}": async ({ game, day }) =>
    (await import("../pages/leaderboard.js")).showLeaderboard(game, day),
  "/ratings/{game}": async ({ game }) => (await import("../pages/ratings.js")).showRatings(game),
  "/calendar/{game}": async ({ game }) => (await import("../pages/calendar.js")).showCalendar(game),
  "/player/{id}": async ({ id }) => (await import("../pages/player.js")).showPlayer(id),
  "/me": async () => (await import("../pages/profile.js")).showProfile(),
  "/link": async () => (await import("../pages/link.js")).showLink(),
};
