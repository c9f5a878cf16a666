// Whatever page a player has left their match for, it says how long they have to return.

import { h, update } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { rich, t } from "../lib/words.js";
import { fetchRace } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { serverClock } from "../net/server-clock.js";
import { showBanner } from "../ui/banner.js";
import { link } from "../ui/controls.js";
import { mySeat } from "../ui/race-words.js";
import { forfeitsAt, timeLeft } from "./forfeit.js";

const TICK_MS = 1000;
const RECHECK_MS = 2500;

/** @param {string} id */
export async function remindOfMatch(id) {
  const words = h("span");
  let wanted = true;
  const banner = showBanner(words, t("Hide this reminder"), () => {
    wanted = false;
  });
  banner.hidden = true;
  /** @type {(() => number) | undefined} */
  let now;
  /** @returns {Promise<boolean>} whether there is still a game to go back to */
  const look = async () => {
    now ??= await serverClock();
    const race = await fetchRace(id);
    const me = mySeat(race);
    const deadline = forfeitsAt(race, me);
    banner.hidden = !deadline;
    /** @param {Child[]} label */
    const back = (label) => link(label, `/r/${id}`);
    const time = timeLeft(Number(deadline) - now());
    update(
      words,
      deadline &&
        rich("Your match is still on. <back>Go back to it</back> within {time}, or you forfeit.", {
          back,
          time,
        }),
    );
    return me?.status === "playing";
  };
  while (wanted && device.get("match") === id && location.pathname !== `/r/${id}`) {
    const on = document.hidden || (await look().catch((error) => !hasCode(error, "no_such_race")));
    if (on) await sleep(banner.hidden ? RECHECK_MS : TICK_MS);
    else device.set("match", null);
  }
  banner.remove();
}
