import { eventTime, todaysStep } from "../club/words.js";
import { onNews } from "../inbox/socket.js";
import { h, update } from "../lib/dom.js";
import { t, tc } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { GAMES } from "../rules/games.js";
import { actions, link, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { rememberClubs } from "./next-up.js";

// Translators: how the reader stands in a club's daily deal, after the name of its game.
const PLAYED = { won: t("won today"), lost: t("played today"), playing: t("in progress") };
const PITCH = t("A daily deal, a monthly season and tournaments, just for people you know.");
const UNDER_WAY_MS = 30_000;

/** The visitor's clubs. It fills itself in, and `drawn` settles once it has.
 * @param {object} options
 * @param {boolean} [options.offer] without it, the panel is empty for someone who has none
 * @param {(clubs: OwnClub[] | null) => void} [options.onRead] null if the first reading fails */
export function yourClubs({ offer = true, onRead }) {
  const element = h("section", { class: "panel", id: "your-clubs" });
  /** @param {OwnClub[]} clubs */
  const draw = (clubs) =>
    update(
      element,
      clubs.length > 0
        ? [
            h("h2", "", t("Your clubs")),
            h("ul", { class: "rows", "aria-label": t("Your clubs") }, clubs.map(row)),
            offer && h("p", "", link(t("Start a club"), "/clubs")),
          ]
        : offer && [
            h("h2", "", t("Clubs")),
            h("p", "muted", PITCH),
            actions(linkButton(t("Start a club"), "/clubs")),
          ],
    );
  let [timer, stamp] = [0, ""];
  const refresh = async () => {
    /** @type {{clubs: OwnClub[], now: number}} */
    const { clubs, now } = identity() ? await read("/api/clubs") : { clubs: [], now: 0 };
    draw(clubs);
    rememberClubs(clubs.length);
    onRead?.(clubs);
    const changes = clubs.flatMap((club) => [club.today.next_deal_at, club.next_event?.starts_at]);
    const waits = changes.map((instant) => (instant ?? 0) - now).filter((ms) => ms > 0);
    clearTimeout(timer);
    // The end of an evening reaches no inbox.
    if (
      clubs.some(
        ({ next_event: event }) =>
          event && (event.state === "running" || (event.starts_at ?? 0) <= now),
      )
    )
      waits.push(UNDER_WAY_MS);
    if (waits.length) timer = setTimeout(refreshIfSeen, Math.min(...waits) + 1000);
  };
  const refreshIfSeen = () => document.hidden || refresh().catch(() => {});
  const drawn = refresh().catch(() => {
    draw([]);
    onRead?.(null);
  });
  document.addEventListener("visibilitychange", refreshIfSeen);
  addEventListener("reachchange", refreshIfSeen);
  // A club's events reach the inbox, so a change there may be one to this list.
  onNews((message) => {
    if (message.type === "round" || (message.type === "inbox" && stamp && stamp !== message.stamp))
      refreshIfSeen();
    if (message.type === "inbox") stamp = message.stamp;
  });
  return { element, drawn };
}

/** @param {OwnClub} club */
function row(club) {
  const { id, name, notice, today, next_event: event } = club;
  const { brief, href, due } = todaysStep(club);
  const state = today.played ? PLAYED[today.played] : t("not played today");
  return h(
    "li",
    { "data-key": id },
    h(
      "span",
      "grow",
      link(verbatim(name), `/c/${id}`),
      " ",
      h("span", "detail", `${GAMES[today.game].title} · ${state}`),
      notice && h("span", { class: "detail clipped", dir: "auto", translate: "no" }, notice),
      event &&
        h("span", "detail", link(verbatim(event.name), `/t/${event.id}`), " · ", eventTime(event)),
    ),
    due
      ? linkButton(brief, href, "small primary")
      : linkButton(tc("standings", "Table"), `/c/${id}`, "small"),
  );
}
