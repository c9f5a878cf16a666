// Pages that create a race, and then show it under its own address without a reload.

import { readDealNumber } from "../lib/deal-number.js";
import { h } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { preconnect } from "../net/socket.js";
import { GAMES } from "../rules/games.js";
import { actions, button } from "../ui/controls.js";
import { openNumberedDeal } from "../ui/new-race.js";
import { homeButton, showNotice, showWaiting } from "../ui/page.js";
import { showRace } from "./race.js";

/** @param {string} route @param {object} [body] @returns {Promise<string>} the race's id */
async function askUntilDealt(route, body) {
  showWaiting(t("Dealing…"));
  for (let tries = 0; ; tries++) {
    try {
      return (await asPlayer("POST", route, body)).id;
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
  await become(await askUntilDealt("/api/races", { game, seats: 1, deal: chosen?.deal }));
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
