import { eventTime, todaysStep } from "../club/words.js";
import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { GAMES } from "../rules/games.js";
import { actions, link, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";

const REFRESH_MS = 30_000;
const PLAYED = { won: "won today", lost: "played today", playing: "in progress" };
const PITCH = "A daily deal, a monthly season and tournaments, just for people you know.";

/** The visitor's clubs. It fills itself in.
 * @param {{offer?: boolean}} [options] without `offer`, it is empty for someone who has none */
export function yourClubs({ offer = true } = {}) {
  const element = h("section", "panel");
  /** @param {OwnClub[]} clubs */
  const draw = (clubs) =>
    update(
      element,
      clubs.length > 0
        ? [
            h("h2", "", "Your clubs"),
            h("ul", { class: "rows", "aria-label": "Your clubs" }, clubs.map(row)),
            offer && h("p", "", link("Start a club", "/clubs")),
          ]
        : offer && [
            h("h2", "", "Clubs"),
            h("p", "muted", PITCH),
            actions(linkButton("Start a club", "/clubs")),
          ],
    );
  const refresh = async () => draw(identity() ? (await read("/api/clubs")).clubs : []);
  refresh().catch(() => draw([]));
  keepFresh(refresh, REFRESH_MS);
  return element;
}

/** @param {OwnClub} club */
function row(club) {
  const { id, name, today, next_event: event } = club;
  const { label, href, due } = todaysStep(club);
  const state = today.played ? PLAYED[today.played] : "not played today";
  return h(
    "li",
    { "data-key": id },
    h(
      "span",
      "grow",
      link(verbatim(name), `/c/${id}`),
      " ",
      h("span", "detail", `${GAMES[today.game].title} · ${state}`),
      event &&
        h("span", "detail", link(verbatim(event.name), `/t/${event.id}`), " · ", eventTime(event)),
    ),
    due
      ? linkButton(today.played ? label : "Play", href, "small primary")
      : linkButton("Table", `/c/${id}`, "small"),
  );
}
