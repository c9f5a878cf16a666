// What a player sees before the start, for each kind of race. Each returns its redrawing.
import { h, setText, update } from "../lib/dom.js";
import { longDay } from "../lib/format.js";
import { tab } from "../lib/storage.js";
import { GAMES } from "../rules/games.js";
import { actions, button, link, linkButton } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { botButtons } from "../ui/new-race.js";
import { showNotice, showWaiting } from "../ui/page.js";
import { showLobby } from "./lobby.js";

const OFFER_BOT_AFTER_MS = 10_000;

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @returns {() => void} */
export function showWaitingRoom(session) {
  const { kind, seats } = session.race;
  if (kind === "match") return showQueue(session);
  if (kind === "daily") return showDailyTerms(session);
  if (seats > 1) return showLobby(session);
  showWaiting("Dealing…");
  return () => {};
}

/** @param {Session} session */
function showQueue(session) {
  const { game } = session.race;
  const status = h("p", { role: "status" });
  const offer = h("div", { class: "stack", "aria-live": "polite" });
  const leave = () => {
    tab.set("queue", null);
    return session.leave();
  };
  const cancel = async () => {
    await leave();
    location.replace("/");
  };
  showWaiting("Finding an opponent…", status, offer, actions(button("Cancel", cancel, "quiet")));
  setTimeout(() => {
    const text = "Nobody else is here just now. Keep waiting, or race a bot, unrated.";
    offer.append(h("p", "", text), botButtons(game, leave));
  }, OFFER_BOT_AFTER_MS);
  return () => {
    const rival = session.players.find((player) => player.id !== session.me?.id);
    offer.hidden = Boolean(rival);
    if (!session.online) setText(status, "Reconnecting…");
    else if (rival) update(status, "Waiting for ", nameOf(rival), " to sit down.");
    else setText(status, `A rated race at ${GAMES[game].title}. The first to win takes it.`);
  };
}

/** @param {Session} session */
function showDailyTerms(session) {
  const { game, day } = session.race;
  const status = h("p", { class: "muted", role: "status" });
  showNotice(
    `Daily ${GAMES[game].title}`,
    h("p", "muted", `${longDay(day ?? "")}. Everyone gets the same cards, and they can be won.`),
    h(
      "ul",
      "terms",
      h("li", "", "You have ", h("strong", "", "one attempt"), " at a place on the leaderboard."),
      h(
        "li",
        "",
        "It lasts at most ",
        h("strong", "", "one hour"),
        ", and the clock never pauses.",
      ),
      h("li", "", "Undo is free. A hint ranks you below every unassisted win."),
    ),
    actions(
      button("Start the clock", () => session.ready(), "primary"),
      linkButton("Practise first", `/play/${game}`),
    ),
    h(
      "p",
      "",
      link("How to play", `/how/${game}`),
      " · ",
      link("Leaderboard", `/leaderboard/${game}`),
    ),
    status,
  );
  return () => setText(status, session.online ? "" : "Reconnecting…");
}
