import { h, update } from "../lib/dom.js";
import { clockTime, longDay } from "../lib/format.js";
import { dailyOf } from "../lib/race-kinds.js";
import { rich, t } from "../lib/words.js";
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

/** @param {Child[]} words */
const b = (words) => h("strong", "", words);

/** @param {Session} session */
function describe(session) {
  const { game, day, club, closes_at, time_limit_s } = session.race;
  const { todayPath } = dailyOf(session.race);
  const left = Number(closes_at) - session.now();
  // A day closes one time limit after its midnight, so by then a newer deal is out.
  const late = left < Number(time_limit_s) * 1000;
  const today = linkButton(t("Play today’s deal"), todayPath, "primary");
  const date = longDay(day ?? "");
  if (left <= 0) return [h("p", "", t("The deal of {date} has closed.", { date })), actions(today)];
  const start = () => session.ready();
  const length = late
    ? rich("This day closes in {time}, and your attempt with it.", { time: b([clockTime(left)]) })
    : rich("It lasts at most <b>one hour</b>, and the clock never pauses.", { b });
  const alike = club
    ? t("{date}. Everyone in the club gets the same cards, and they can be won.", { date })
    : t("{date}. Everyone gets the same cards, and they can be won.", { date });
  return [
    h("p", "muted", alike),
    late && h("p", "warning", t("This is yesterday’s deal. Today’s is ready.")),
    h(
      "ul",
      "terms",
      h("li", "", rich("You have <b>one attempt</b> at a place on the leaderboard.", { b })),
      h("li", "", length),
      h("li", "", t("Undo is free. A hint ranks you below every unassisted win.")),
    ),
    late
      ? actions(today, button(t("Start yesterday’s"), start))
      : actions(
          button(t("Start the clock"), start, "primary"),
          linkButton(t("Practise first"), `/play/${game}`),
        ),
    !session.online && h("p", { class: "muted", role: "status" }, t("Reconnecting…")),
  ];
}
