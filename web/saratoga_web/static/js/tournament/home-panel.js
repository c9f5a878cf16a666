import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { button, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { resultRow } from "./rows.js";
import { eventName, outline, playerCount, roundName, timeUntil } from "./words.js";

const REFRESH_MS = 20_000;
const SHOWN_AT_FIRST = 3;
const MORE = 20;

/** The next daily cup, the visitor's own tournaments and other public ones. It fills itself in. */
export function tournamentsPanel() {
  const element = h("section", "panel");
  /** @type {TournamentSummary[]} */
  let listed = [];
  /** @type {OwnTournaments | null} */
  let mine = null;
  let [othersShown, pastShown, clockOffset] = [SHOWN_AT_FIRST, SHOWN_AT_FIRST, 0];
  const showOthers = () => {
    othersShown += MORE;
    draw();
  };
  const showPast = () => {
    pastShown += MORE;
    return refresh();
  };
  const draw = () => {
    const { tournaments: own = [], past = [], past_total = 0 } = mine ?? {};
    const rest = listed.filter(({ id }) => !own.some((each) => each.id === id));
    const others = rest.filter(({ cup }) => !cup);
    const shown = [...own, ...rest.filter(({ cup }) => cup), ...others.slice(0, othersShown)];
    const rows = shown.map((each) => row(each, own.includes(each), Date.now() + clockOffset));
    update(
      element,
      h("h2", "", t("Tournaments")),
      rows.length > 0 && h("ul", "rows", rows),
      others.length > othersShown && button(t("More tournaments"), showOthers, "plain"),
      past.length > 0 && [
        h("h3", "", t("Your past tournaments")),
        h("ul", "rows", past.map(resultRow)),
      ],
      past_total > pastShown && button(t("Earlier tournaments"), showPast, "plain"),
      linkButton(t("Host a tournament"), "/host"),
    );
  };
  const refresh = async () => {
    /** @type {[TournamentList, OwnTournaments | null]} */
    const [everyones, own] = await Promise.all([
      read("/api/tournaments"),
      identity() && read(`/api/me/tournaments?limit=${pastShown}`).catch(() => null),
    ]);
    [listed, mine, clockOffset] = [everyones.tournaments, own, everyones.now - Date.now()];
    draw();
  };
  refresh()
    .catch(draw)
    .then(() => setInterval(draw, 1000));
  keepFresh(refresh, REFRESH_MS);
  return element;
}

/** @param {TournamentSummary} tournament @param {boolean} own @param {number} now */
function row(tournament, own, now) {
  const { id, state, starts_at: start, total } = tournament;
  const ahead =
    start !== null && start > now && t("Starts in {time}", { time: timeUntil(start, now) });
  const waiting =
    start === null ? t("Starts when its organiser says") : ahead || t("Starting soon");
  const when = state === "running" ? roundName(tournament) : waiting;
  const players = total && playerCount(total);
  // Translators: player, before it can start.
  const short = state === "waiting" && total === 1 && t("needs one more");
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      "grow",
      verbatim(eventName(tournament)),
      h("span", "detail", [when, players, short].filter(Boolean).join(" · ")),
      h("span", "detail", outline(tournament)),
    ),
    // Translators: a button that goes back to one's own tournament.
    linkButton(own ? t("Return") : t("Open"), `/t/${id}`, own ? "small primary" : "small"),
  );
}
