// What a spectator who would rather play is told, and can do.
import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { identity } from "../net/identity.js";
import { forgetSeat } from "../play/seat-memory.js";
import { attentionOffer } from "../ui/attention.js";
import { button } from "../ui/controls.js";
import { hasRoom, hasStarted, mySeat, wasDropped, wasRemoved } from "../ui/race-words.js";

/** @type {HTMLElement | undefined} */
let offer;

/** This browser's place in the queue, from 1, or 0. @param {Race} race */
export const placeInQueue = ({ queue }) => queue.findIndex(({ id }) => id === identity()?.id) + 1;

/** Once a listed race has started, strangers can find it, so it is only for those who had a seat.
 * @param {Race} race */
export const takesQueue = (race) =>
  policyOf(race).openSeats &&
  race.state !== "over" &&
  !wasRemoved(race) &&
  (!race.public || !hasStarted(race) || wasDropped(race));

/** @param {Race} race */
export const queueLabel = ({ state }) =>
  state === "waiting" ? t("Queue for a seat") : t("Queue for the next round");

/** @param {Race} race */
export async function joinQueue({ id }) {
  // Noted first, because a seat may be granted at once, and the queue is then never seen.
  tab.set("queued", id);
  await asPlayer("POST", `/api/races/${id}/queue`);
}

/** @param {Race} race */
async function leaveQueue({ id }) {
  await asPlayer("DELETE", `/api/races/${id}/queue`);
  forgetSeat(id);
}

/** @param {Race} race @param {Race | null} next the series' current round, if it is a later one */
export function queueNotice(race, next) {
  if (next || mySeat(race) || hasRoom(race)) return null;
  const place = placeInQueue(race);
  if (!place) return takesQueue(race) && button(queueLabel(race), () => joinQueue(race), "gold");
  const outlook =
    race.state === "waiting"
      ? t("You get the next free seat in turn, or one in the next round.")
      : t("You get a seat if the players go on to another round.");
  const standing = t(
    "You are {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} in the queue.",
    { place },
  );
  offer ??= attentionOffer();
  return [
    h("p", { role: "status" }, h("strong", "", standing, " "), outlook),
    offer,
    button(t("Leave the queue"), () => leaveQueue(race), "small"),
  ];
}
