import { hereNow } from "../challenges/here-now.js";
import { liveRaces } from "../home/activity.js";
import { yourClubs } from "../home/clubs.js";
import { gamePicker } from "../home/game-picker.js";
import { clubsLastSeen, nextUp } from "../home/next-up.js";
import { unfinishedGames } from "../home/unfinished.js";
import { offlineWays, waysToPlay } from "../home/ways-to-play.js";
import { fetchLevels, levelInWords } from "../ladder/levels.js";
import { h, update } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { keepFresh, sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { request } from "../net/http.js";
import { identity } from "../net/identity.js";
import { isOffline } from "../net/reach.js";
import { opensOffline } from "../offline/store.js";
import { tournamentsPanel } from "../tournament/home-panel.js";
import { link } from "../ui/controls.js";
import { favouriteGame, rememberGame } from "../ui/game-choice.js";
import { drawMasthead } from "../ui/masthead.js";
import { playingAs } from "../ui/names.js";
import { mount } from "../ui/page.js";

const REFRESH_MS = 5000;
const CLUBS_PATIENCE_MS = 1000;

const playsOffline = () => isOffline() && opensOffline();

export async function showHome() {
  const home = h("div", "home");
  const [picker, ways, live] = [h("div", "picker"), h("div", "ways"), h("section", "panel")];
  /** @type {import("../home/ways-to-play.js").Known["activity"]} */
  let activity = { waiting: {}, played: {}, arena: device.get("noArena") ? null : undefined };
  /** @type {Levels["levels"]} */
  let levels = {};
  let streak = 0;
  let game = favouriteGame();
  /** @param {Variant} chosen */
  const choose = (chosen) => {
    game = chosen;
    rememberGame(game);
    drawMasthead();
    draw();
  };
  const games = gamePicker(game, choose);
  const draw = () => {
    update(picker, games(game, activity.waiting));
    const known = { activity, streak, level: levelInWords(levels, game.id) };
    update(ways, playsOffline() ? offlineWays(game, draw) : waysToPlay(game, known, draw));
    home.classList.toggle("home-offline", playsOffline());
  };
  const refresh = async () => {
    const [now, { races }] = await Promise.all([read("/api/lobby"), request("GET", "/api/races")]);
    activity = now;
    // Remembered, so that next time the buttons are in their places from the start.
    device.set("noArena", activity.arena === null || null);
    draw();
    update(live, liveRaces(activity.waiting, races));
  };
  const unfinished = unfinishedGames((profile) => {
    streak = profile?.streak ?? 0;
    draw();
  });
  fetchLevels().then((found) => {
    levels = found;
    draw();
  });

  draw();
  const words = h(
    "header",
    "",
    h("h1", "", t("Solitaire is better as a race.")),
    h("p", "motto", t("Same cards, same moment. No sign-up.")),
    h("p", "company", link(t("Someone you know is here now"), "#here-now")),
  );
  const company = Object.assign(hereNow(), { id: "here-now" });
  const next = nextUp();
  const clubs = yourClubs({ onRead: next.draw });
  // Room is kept for a member's clubs. Whatever else arrives later lies below the play buttons,
  // so that they never move under a finger.
  const below = h(
    "div",
    "page home-panels",
    h("div", "stack", unfinished, company, live, clubs.element),
    h("div", "stack", tournamentsPanel()),
  );
  const who = playingAs();
  if (!identity()) who.append(h("span", "sign-in-offer", link(t("Sign in"), "/link")));
  const hero = h("div", "hero felt", h("div", "", words, picker, ways, who));
  if (clubsLastSeen() === null && !isOffline()) {
    await Promise.race([clubs.drawn, sleep(CLUBS_PATIENCE_MS)]);
  }
  home.append(next.element, hero, below);
  mount("page", "", home);
  addEventListener("reachchange", draw);

  await refresh().catch(() => update(live, h("p", "muted", t("The server cannot be reached."))));
  keepFresh(refresh, REFRESH_MS);
}
