import { styled } from "./lib/styles.js";
import { GAMES } from "./rules/games.js";

/**
 * @template Page
 * @param {() => Promise<Page>} importPage
 * @param {(page: Page, params: RouteParams) => unknown} show
 * @returns {{load: () => Promise<unknown>, show: (page: any, params: RouteParams) => unknown}}
 */
const view = (importPage, show) => ({ load: () => styled(importPage()), show });

const calendar = () => import("./pages/calendar.js");
const club = () => import("./pages/club.js");
const clubs = () => import("./pages/clubs.js");
const ghost = () => import("./pages/ghost.js");
const guide = () => import("./pages/guide.js");
const home = () => import("./pages/home.js");
const host = () => import("./pages/host.js");
const how = () => import("./pages/how.js");
const launch = () => import("./pages/launch.js");
const leaderboard = () => import("./pages/leaderboard.js");
const link = () => import("./pages/link.js");
const player = () => import("./pages/player.js");
const profile = () => import("./pages/profile.js");
const race = () => import("./pages/race.js");
const ratings = () => import("./pages/ratings.js");
const replay = () => import("./pages/replay.js");
const review = () => import("./pages/review.js");
const screen = () => import("./tournament/screen.js");
const tournament = () => import("./pages/tournament.js");
const watch = () => import("./pages/watch.js");

/** The server lists the same paths in `saratoga_web.PAGES`. */
const ROUTES = {
  "/": view(home, (page) => page.showHome()),
  "/r/{id}": view(race, (page, { id }) => page.showRace(id)),
  "/watch/{id}": view(watch, (page, { id }) => page.showWatch(id)),
  "/overlay/{id}": view(watch, (page, { id }) => page.showWatch(id, { overlay: true })),
  "/replay/{id}": view(replay, (page, { id }) => page.showReplay(id)),
  "/solution/{id}": view(replay, (page, { id }) => page.showSolution(id)),
  "/review/{id}/{player}": view(review, (page, { id, player }) => page.showReview(id, player)),
  "/ghost/{id}/{player}": view(ghost, (page, { id, player }) => page.showGhost(id, player)),
  "/play/{game}": view(launch, (page, { game }) => page.launchPractice(game)),
  "/play/{game}/{deal}": view(launch, (page, { game, deal }) => page.launchPractice(game, deal)),
  "/daily/{game}": view(launch, (page, { game }) => page.launchDaily(game)),
  "/match/{game}": view(launch, (page, { game }) => page.launchMatch(game)),
  "/how/{game}": view(how, (page, { game }) => page.showHow(game)),
  "/learn/{game}": view(guide, (page, { game }) => page.showGuide(game)),
  "/leaderboard/{game}": view(leaderboard, (page, { game }) => page.showLeaderboard(game, "today")),
  "/leaderboard/{game}/{day}": view(leaderboard, (page, { game, day }) =>
    page.showLeaderboard(game, day),
  ),
  "/ratings/{game}": view(ratings, (page, { game }) => page.showRatings(game)),
  "/calendar/{game}": view(calendar, (page, { game }) => page.showCalendar(game)),
  "/player/{id}": view(player, (page, { id }) => page.showPlayer(id)),
  "/clubs": view(clubs, (page) => page.showClubs()),
  "/c/{id}": view(club, (page, { id }) => page.showClub(id)),
  "/c/{id}/daily": view(launch, (page, { id }) => page.launchClubDaily(id)),
  "/c/{id}/{section}": view(club, (page, { id, section }) => page.showClub(id, section)),
  "/host": view(host, (page) => page.showHost()),
  "/t/{id}": view(tournament, (page, { id }) => page.showTournament(id)),
  "/t/{id}/screen": view(screen, (page, { id }) => page.showScreen(id)),
  "/me": view(profile, (page) => page.showProfile()),
  "/link": view(link, (page) => page.showLink()),
};

/** @param {string} path */
export function findRoute(path) {
  for (const [pattern, route] of Object.entries(ROUTES)) {
    const match = path.match(`^${pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (!match) continue;
    const params = { ...match.groups };
    return params.game && !Object.hasOwn(GAMES, params.game) ? null : { ...route, params };
  }
  return null;
}
