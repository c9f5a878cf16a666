// Where the visitor stands, what happens next, and how to take part.
import { h } from "../lib/dom.js";
import { noun, ordinal } from "../lib/format.js";
import { GAMES } from "../rules/games.js";
import { actions, button, stat } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { isPlaying } from "./feed.js";
import { ask } from "./organiser.js";
import { movement, podium } from "./standings.js";
import { localTime, takesEntries, upNext } from "./words.js";

/**
 * @param {import("./feed.js").Feed} feed @param {Tournament} tournament
 * @param {import("./heat-seat.js").HeatSeat} seat @param {Node} playingAs
 */
export function ownPanel(feed, tournament, seat, playingAs) {
  const { state, champions, next_round_at: at, next_game: game } = tournament;
  const [caption, time] = feed.offline ? ["Reconnecting…"] : upNext(tournament, feed.now());
  const between = state === "running" && !isPlaying(tournament);
  return [
    champions.length
      ? podium(tournament)
      : h(
          "p",
          "up-next",
          h("span", time ? "" : "alone", caption),
          time && h("strong", { role: "timer" }, time),
          state === "waiting" && at && h("span", "muted", localTime(at)),
          between && game && h("span", "muted", `Next: ${GAMES[game].title}`),
        ),
    feed.you && feed.you.rounds.length > 0 && place(feed.you, tournament),
    state !== "over" && [part(feed, tournament, seat), state === "waiting" && playingAs],
  ];
}

/** @param {OwnRow} you @param {Tournament} tournament */
function place(you, { total }) {
  const gained = you.rounds.at(-1);
  return h(
    "div",
    { class: "stats", role: "group", "aria-label": "Your standing" },
    stat([ordinal(you.rank), " ", movement(you)], `your place, of ${total.toLocaleString("en")}`),
    stat(you.points, noun(you.points, "point")),
    typeof gained === "number" && stat(`+${gained}`, "last round"),
  );
}

/** @param {import("./feed.js").Feed} feed @param {Tournament} tournament
 * @param {import("./heat-seat.js").HeatSeat} seat */
function part({ you, removed }, tournament, seat) {
  const { state, format, next_game: game } = tournament;
  const say = (/** @type {string} */ text) => h("p", { role: "status" }, text);
  const join = (/** @type {string} */ label) =>
    actions(button(label, () => ask(tournament, "join"), "gold"));
  if (removed) return say("An organiser removed you from this tournament. You can still watch.");
  if (!you) {
    if (!takesEntries(tournament)) return say("It is too late to join, but you can watch.");
    return join(state === "waiting" ? "Join" : "Join from the next round");
  }
  if (you.out) return say("You are out. Stay and watch who wins.");
  const atTable = isPlaying(tournament) && you.race && you.attendance !== "left";
  if (seat.elsewhere && atTable) {
    const back = button("Play here instead", () => seat.return(), "gold");
    return [say("You are playing in another tab."), actions(back)];
  }
  if (!game) return null;
  if (you.attendance === "left") return [say("You have left."), join("Join again")];
  if (you.attendance === "absent") {
    return [say("You missed two rounds, so you are not being dealt in."), join("I’m back")];
  }
  const leave = async () => {
    const cost = format === "knockout" ? "You will be out." : "Your points stay in the table.";
    if (state === "running" && !(await confirmed("Leave the tournament?", cost, "Leave"))) return;
    await ask(tournament, "leave");
  };
  const dealtIn =
    isPlaying(tournament) && !you.race ? "You’re in from the next round." : "You’re in.";
  return [
    say(`${dealtIn} Keep this page open, and your cards will appear.`),
    h("div", "minor-actions", button("Leave", leave, "plain")),
  ];
}
