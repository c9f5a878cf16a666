import { h, update } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { keepFresh } from "../lib/timing.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { outline, roundName, timeUntil } from "./words.js";

const REFRESH_MS = 20_000;
const OTHERS_SHOWN = 3;

/** The next daily cup, the visitor's own tournaments and other public ones. It fills itself in. */
export function tournamentsPanel() {
  const element = h("section", "panel");
  /** @type {TournamentSummary[]} */
  let shown = [];
  /** @type {Set<string>} */
  let own = new Set();
  let clockOffset = 0;
  const draw = () => {
    const rows = shown.map((each) => row(each, own.has(each.id), Date.now() + clockOffset));
    update(
      element,
      h("h2", "", "Tournaments"),
      rows.length > 0 && h("ul", "rows", rows),
      linkButton("Host a tournament", "/host"),
    );
  };
  const refresh = async () => {
    /** @type {[TournamentList, TournamentList | null]} */
    const [listed, mine] = await Promise.all([
      read("/api/tournaments"),
      identity() && read("/api/me/tournaments").catch(() => null),
    ]);
    clockOffset = listed.now - Date.now();
    own = new Set(mine?.tournaments.map(({ id }) => id));
    const rest = listed.tournaments.filter(({ id }) => !own.has(id));
    const others = rest.filter(({ cup }) => !cup).slice(0, OTHERS_SHOWN);
    shown = [...(mine?.tournaments ?? []), ...rest.filter(({ cup }) => cup), ...others];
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
  const { id, name, state, starts_at: start, total } = tournament;
  const ahead = start !== null && start > now && `Starts in ${timeUntil(start, now)}`;
  const when = state === "running" ? roundName(tournament) : ahead || "Starting soon";
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      "grow",
      verbatim(name),
      h("span", "detail", [when, total && plural(total, "player")].filter(Boolean).join(" · ")),
      h("span", "detail", outline(tournament)),
    ),
    linkButton(own ? "Return" : "Open", `/t/${id}`, own ? "small primary" : "small"),
  );
}
