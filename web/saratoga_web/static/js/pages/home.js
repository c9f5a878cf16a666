import { liveRaces, todaysDeals } from "../home/activity.js";
import { yourClubs } from "../home/clubs.js";
import { gamePicker } from "../home/game-picker.js";
import { unfinishedGames } from "../home/unfinished.js";
import { waysToPlay } from "../home/ways-to-play.js";
import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { read } from "../net/api.js";
import { request } from "../net/http.js";
import { identity } from "../net/identity.js";
import { tournamentsPanel } from "../tournament/home-panel.js";
import { link, panel } from "../ui/controls.js";
import { favouriteGame, rememberGame } from "../ui/game-choice.js";
import { drawMasthead } from "../ui/masthead.js";
import { playingAs } from "../ui/names.js";
import { mount } from "../ui/page.js";

const REFRESH_MS = 5000;

export async function showHome() {
  const [picker, ways, live, dailies] = [h("div", "picker"), h("div", "ways"), h("div"), h("div")];
  /** @type {Activity} */
  let activity = { waiting: {}, played: {} };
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
    update(picker, games(activity));
    update(ways, waysToPlay(game, activity));
    update(dailies, todaysDeals(activity));
  };
  const refresh = async () => {
    const [now, { races }] = await Promise.all([read("/api/lobby"), request("GET", "/api/races")]);
    activity = now;
    draw();
    update(live, liveRaces(activity, races));
  };

  draw();
  const words = h(
    "header",
    "",
    h("h1", "", "Solitaire is better as a race."),
    h("p", "", "Same cards, same moment. No sign-up."),
  );
  // Whatever arrives later lies below the play buttons, so that they never move under a finger.
  const below = h(
    "div",
    "page home-panels",
    h("div", "stack", unfinishedGames(), panel("Right now", live), yourClubs()),
    h("div", "stack", tournamentsPanel(), panel("Today’s deals", dailies)),
  );
  const who = playingAs();
  if (!identity()) who.append(h("span", "sign-in-offer", link("Sign in", "/link")));
  const hero = h("div", "hero felt", h("div", "", words, picker, ways, who));
  mount("page", "", h("div", "", hero, below));
  const chosen = /** @type {HTMLElement} */ (picker.querySelector(":checked")?.parentElement);
  picker.scrollLeft = chosen.offsetLeft - (picker.clientWidth - chosen.offsetWidth) / 2;

  await refresh().catch(() => update(live, h("p", "muted", "The server cannot be reached.")));
  keepFresh(refresh, REFRESH_MS);
}
