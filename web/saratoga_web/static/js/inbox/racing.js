// Whether the player is in a race, which nothing may interrupt, from this tab or another.
import { policyOf } from "../lib/race-kinds.js";
import { device } from "../lib/storage.js";

const root = document.documentElement;
let tournament = "";
let claimed = false;

/** Call it whenever a seat's race changes, and with nothing once the seat is left.
 * @param {Race} [race] @param {Player} [me] */
export function noteRacing(race, me) {
  const on = race && ["countdown", "running"].includes(race.state) && me?.status === "playing";
  // Only a game that counts for nothing can be begun again.
  const now = Boolean(on && !policyOf(race).restartable);
  if (now === racing()) return;
  root.toggleAttribute("data-racing", now);
  claim();
  dispatchEvent(new Event("racingchange"));
}

export const racing = () => root.hasAttribute("data-racing");

/** This tab is a tournament's own page. @param {string} id */
export function noteTournament(id) {
  tournament = id;
  claim();
}

/** Whether a hidden tab may sound the call to this tournament's round. @param {string} id */
export const mayCall = (id) => !racing() && !["race", id].includes(device.get("inSight"));

function claim(leaving = document.hidden) {
  const what = !leaving && (racing() ? "race" : tournament);
  // A tab that comes into sight also clears what one that crashed has left.
  if (!leaving || claimed) device.set("inSight", what || null);
  claimed = Boolean(what);
}

document.addEventListener("visibilitychange", () => claim());
addEventListener("pagehide", () => claim(true));
