import { h, update } from "../lib/dom.js";
import { clockTime, longDay } from "../lib/format.js";
import { dailyOf } from "../lib/race-kinds.js";
import { GAMES } from "../rules/games.js";
import { actions, button, link, linkButton } from "../ui/controls.js";
import { showNotice } from "../ui/page.js";
import { howToPlay } from "../ui/rules-dialog.js";

/** @typedef {import("./session.js").Session} Session */

/** What a daily attempt involves, before its clock starts. @param {Session} session
 * @returns its redrawing */
export function showDailyTerms(session) {
  const { game } = session.race;
  const { name, tableName, tablePath } = dailyOf(session.race);
  const terms = h("div", "stack");
  const links = [howToPlay(game), link(tableName, tablePath)];
  showNotice(`${name}: ${GAMES[game].title}`, terms, h("div", "minor-actions", links));
  const draw = () => update(terms, describe(session));
  const ticker = setInterval(() => (terms.isConnected ? draw() : clearInterval(ticker)), 1000);
  return draw;
}

/** @param {Session} session */
function describe(session) {
  const { game, day, closes_at, time_limit_s } = session.race;
  const { todayPath, players } = dailyOf(session.race);
  const left = Number(closes_at) - session.now();
  // A day closes one time limit after its midnight, so by then a newer deal is out.
  const late = left < Number(time_limit_s) * 1000;
  const today = linkButton("Play today’s deal", todayPath, "primary");
  const date = longDay(day ?? "");
  if (left <= 0) return [h("p", "", `The deal of ${date} has closed.`), actions(today)];
  const start = () => session.ready();
  const length = late
    ? ["This day closes in ", h("strong", "", clockTime(left)), ", and your attempt with it."]
    : ["It lasts at most ", h("strong", "", "one hour"), ", and the clock never pauses."];
  return [
    h("p", "muted", `${date}. ${players} gets the same cards, and they can be won.`),
    late && h("p", "warning", "This is yesterday’s deal. Today’s is ready."),
    h(
      "ul",
      "terms",
      h("li", "", "You have ", h("strong", "", "one attempt"), " at a place on the leaderboard."),
      h("li", "", length),
      h("li", "", "Undo is free. A hint ranks you below every unassisted win."),
    ),
    late
      ? actions(today, button("Start yesterday’s", start))
      : actions(
          button("Start the clock", start, "primary"),
          linkButton("Practise first", `/play/${game}`),
        ),
    !session.online && h("p", { class: "muted", role: "status" }, "Reconnecting…"),
  ];
}
