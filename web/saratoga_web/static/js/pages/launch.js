// Pages that create a race, and then show it under its own address without a reload.

import { readDealNumber } from "../lib/deal-number.js";
import { h } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { ApiError, hasCode } from "../net/http.js";
import { kept } from "../net/kept.js";
import { isOffline } from "../net/reach.js";
import { preconnect } from "../net/socket.js";
import { dealOnDevice } from "../offline/deal.js";
import { GAMES } from "../rules/games.js";
import { actions, button } from "../ui/controls.js";
import { chosenDifficulty } from "../ui/difficulty.js";
import { openNumberedDeal } from "../ui/new-race.js";
import { homeButton, showNotice, showWaiting } from "../ui/page.js";
import { showOfflineGame } from "./offline.js";
import { showRace } from "./race.js";

// After this long with no answer, practice is dealt on the device.
const PATIENCE_MS = 4000;

/** @param {string} route @param {object} [body]
 * @param {typeof asPlayer} [ask] @returns {Promise<string>} the race's id */
async function askUntilDealt(route, body, ask = asPlayer) {
  showWaiting(t("Dealing…"));
  for (let tries = 0; ; tries++) {
    try {
      return (await ask("POST", route, body)).id;
    } catch (error) {
      if (!hasCode(error, "unavailable")) throw error;
      const text = t("The deal is not ready yet. It will open by itself in a moment.");
      if (!tries) showWaiting(t("Shuffling…"), h("p", "", text), actions(homeButton("quiet")));
      await sleep(error.retryAfterMs);
    }
  }
}

/** @param {string} id */
function become(id) {
  history.replaceState(history.state, "", `/r/${id}`);
  preconnect(id);
  return showRace(id);
}

/** @param {string} game @param {string} [typed] */
export async function launchPractice(game, typed) {
  const chosen = typed === undefined ? null : readDealNumber(typed);
  if (chosen && "problem" in chosen) {
    const choose = button(t("Choose a deal"), () => openNumberedDeal(GAMES[game]), "primary");
    return showNotice(t("No such deal"), h("p", "", chosen.problem), actions(choose, homeButton()));
  }
  const deal = chosen?.deal;
  const wish = { game, seats: 1, deal, difficulty: deal ? null : chosenDifficulty(game) };
  /** @returns {Promise<GradedDeals | undefined>} undefined where there is no service worker */
  const keptDeals = async () => (await kept("/api/deals"))?.[game];
  /** @type {typeof asPlayer} */
  const askBriefly = async (...request) => {
    const answer = isOffline() ? null : asPlayer(...request);
    const inTime = answer && (await Promise.race([answer, sleep(PATIENCE_MS)]));
    if (!inTime && (await keptDeals())) throw new ApiError("offline", "");
    return answer ?? asPlayer(...request);
  };
  try {
    await become(await askUntilDealt("/api/races", wish, askBriefly));
  } catch (error) {
    const shipped = hasCode(error, "offline") && (await keptDeals());
    if (!shipped) throw error;
    const id = dealOnDevice(game, shipped, deal);
    history.replaceState(null, "", `/offline/${id}`);
    showOfflineGame(id);
  }
}

/** @param {string} game */
export async function launchDaily(game) {
  await become(await askUntilDealt(`/api/daily/${game}`));
}

/** With `?now`, a recorded opponent stands in unless a live one comes at once.
 * @param {string} game */
export async function launchMatch(game) {
  const id = await askUntilDealt(`/api/match/${game}`);
  tab.set("queue", { id, game, hurry: new URLSearchParams(location.search).has("now") });
  await become(id);
}

/** @param {string} game */
export async function launchLadder(game) {
  await become(await askUntilDealt(`/api/ladder/${game}`));
}

/** @param {string} club */
export async function launchClubDaily(club) {
  await become(await askUntilDealt(`/api/clubs/${club}/daily`));
}
