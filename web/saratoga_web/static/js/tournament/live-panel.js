import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { nameOf } from "../ui/names.js";
import { score } from "../ui/race-words.js";
import { progressBars } from "./standings.js";

export const SCORES_ONLY = t(
  "Scores only: the cards stay hidden until the round ends, so that nobody can copy a move.",
);

/** @param {LiveMessage} live */
export const progressOfRound = ({ playing, cleared }) =>
  t(
    "{playing, plural, one {# player} other {# players}} still playing · {cleared, plural, other {# cleared}}",
    { playing, cleared },
  );

/** The round that is being played, for someone who looks on.
 * @param {import("./boards.js").RoundFeed} feed @param {import("./boards.js").LeaderBoards} boards
 * @param {string} name the round's */
export function livePanel({ live, round }, boards, name) {
  const hasBoards = boards.follow();
  if (!live || !round) return null;
  const { cleared, finishers, leaders } = live;
  const finishes = finishers.map((each) =>
    h("li", "", nameOf(each, finishers), ` ${score(each, each)}`),
  );
  return [
    h("h2", "", `${name}: ${GAMES[round.game].title}`),
    h("p", "muted", [progressOfRound(live), boards.lateness].filter(Boolean).join(" · ")),
    cleared > 0 && h("ul", { class: "finishes", "aria-label": t("Latest finishes") }, finishes),
    hasBoards ? boards.element : progressBars(leaders),
    round.scores_only && h("p", "muted small", SCORES_ONLY),
  ];
}
