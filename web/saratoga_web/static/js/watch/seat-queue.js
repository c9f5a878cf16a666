// What a spectator who would rather play is told, and can do.
import { h } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { policyOf } from "../lib/race-kinds.js";
import { asPlayer } from "../net/api.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { hasRoom, mySeat } from "../ui/race-words.js";

/** This browser's place in the queue, from 1, or 0. @param {Race} race */
export const placeInQueue = ({ queue }) => queue.findIndex(({ id }) => id === identity()?.id) + 1;

/** @param {Race} race @param {Race | null} next the series' current round, if it is a later one */
export function queueNotice(race, next) {
  if (next || mySeat(race) || hasRoom(race) || !policyOf(race).openSeats) return null;
  const place = placeInQueue(race);
  const path = `/api/races/${race.id}/queue`;
  if (!place) {
    const barred = race.state === "over" || race.removed.includes(identity()?.id ?? "");
    const label = race.state === "waiting" ? "Queue for a seat" : "Queue for the next round";
    return !barred && button(label, () => asPlayer("POST", path), "gold");
  }
  const outlook =
    race.state === "waiting"
      ? "You get the next free seat in turn, or one in the next round."
      : "You get a seat if the players go on to another round.";
  return [
    h(
      "p",
      { role: "status" },
      h("strong", "", `You are ${ordinal(place)} in the queue. `),
      outlook,
    ),
    button("Leave the queue", () => asPlayer("DELETE", path), "small"),
  ];
}
