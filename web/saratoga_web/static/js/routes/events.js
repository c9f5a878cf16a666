/** The pages of clubs and tournaments.
 * @type {import("../start.js").Routes} */
export const ROUTES = {
  "/clubs": async () => (await import("../pages/clubs.js")).showClubs(),
  "/c/{id}": async ({ id }) => (await import("../pages/club.js")).showClub(id),
  "/c/{id}/{section}": async ({ id, section }) =>
    (await import("../pages/club.js")).showClub(id, section),
  "/move/{id}": async ({ id }) => (await import("../pages/move.js")).showMove(id),
  "/host": async () => (await import("../pages/host.js")).showHost(),
  "/t/{id}": async ({ id }) => (await import("../pages/tournament.js")).showTournament(id),
  "/t/{id}/screen": async ({ id }) => (await import("../tournament/screen.js")).showScreen(id),
};
