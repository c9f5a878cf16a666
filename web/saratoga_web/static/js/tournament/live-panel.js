import { h } from "../lib/dom.js";
import { plural, resultTime } from "../lib/format.js";
import { GAMES } from "../rules/games.js";
import { nameOf } from "../ui/names.js";
import { progressBars } from "./standings.js";
import { timeUntil } from "./words.js";

/** The round that is being played, for someone who looks on.
 * @param {import("./boards.js").RoundFeed} feed @param {import("./boards.js").LeaderBoards} boards
 * @param {string} name the round's */
export function livePanel({ live, round }, boards, name) {
  const hasBoards = boards.follow();
  if (!live || !round) return null;
  const { playing, cleared, finishers, leaders } = live;
  const delay = round.spectator_delay_s;
  const finishes = finishers.map((each) =>
    h("li", "", nameOf(each, finishers), ` ${resultTime(each.time_ms ?? 0)}`),
  );
  return [
    h("h2", "", `${name}: ${GAMES[round.game].title}`),
    h(
      "p",
      "muted",
      `${plural(playing, "player")} still playing · ${cleared} cleared`,
      delay > 0 &&
        (hasBoards
          ? ` · boards ${delay} s behind`
          : ` · boards in ${timeUntil(boards.dueInMs, 0)}`),
    ),
    cleared > 0 && h("ul", { class: "finishes", "aria-label": "Latest finishes" }, finishes),
    hasBoards ? boards.element : progressBars(leaders),
  ];
}
