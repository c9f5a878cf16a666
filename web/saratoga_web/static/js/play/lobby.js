import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { publicUrl } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { actions, button, checkbox, chooser, iconButton, link } from "../ui/controls.js";
import { badge, nameOf } from "../ui/names.js";
import { PACES, SEAT_COUNTS } from "../ui/new-race.js";
import { showPage } from "../ui/page.js";
import { dealWarning, raceKind, raceTerms } from "../ui/race-words.js";
import { linkField } from "../ui/share.js";
import { SeriesTable } from "./series.js";

/** @typedef {import("./session.js").Session} Session */

/** Shows the lobby of an unranked race. @param {Session} session @returns its redrawing */
export function showLobby(session) {
  const { race } = session;
  const { title } = GAMES[race.game];
  const seats = h("section", "panel");
  const series = new SeriesTable("panel");
  showPage(
    `${title} lobby`,
    h(
      "header",
      "page-head",
      h("h1", "", title),
      h(
        "p",
        "",
        `${raceKind(race)} · ${raceTerms(race)} · `,
        link("How to play", `/how/${race.game}`),
      ),
      dealWarning(race) && h("p", "warning", dealWarning(race)),
    ),
    h("div", "columns", h("div", "stack", seats, series.element), invitation(race)),
  );
  return () => {
    update(seats, seating(session));
    series.follow(session.race);
  };
}

/** @param {Race} race */
function invitation({ id, players }) {
  const src = `/api/races/${id}/qr.svg?origin=${encodeURIComponent(publicUrl())}`;
  return h(
    "section",
    players.length > 1 ? "panel" : "panel urgent",
    h("h2", "", "Invite your friends"),
    h("p", "muted", "Anyone with this link can take a seat or watch. No sign-up."),
    linkField("Invite link", publicUrl(`/r/${id}`)),
    h("img", { class: "qr", src, alt: "QR code of the invite link", width: 200, height: 200 }),
  );
}

/** @param {Session} session */
function seating(session) {
  const { race, me } = session;
  const hosting = race.host === me?.id;
  const free = race.seats - race.players.length;
  const present = race.players.filter((player) => player.connected).length;
  const leave = async () => {
    await session.leave();
    location.assign("/");
  };
  const mayStart = hosting && present > 1 && (free > 0 || present < race.players.length);
  return [
    h("h2", "", `Players (${race.players.length} of ${race.seats})`),
    h(
      "ul",
      "rows seats",
      race.players.map((player) => seatRow(session, player)),
      free > 0 && h("li", "muted", free === 1 ? "One seat is free" : `${free} seats are free`),
    ),
    actions(
      me?.ready
        ? button("Ready", () => {}, "", { "aria-disabled": "true" })
        : button("I’m ready", () => session.ready(), "primary"),
      mayStart && button(`Start with these ${present}`, () => session.send({ type: "start" })),
      button("Leave", leave, "quiet"),
    ),
    h("p", { class: "muted", role: "status" }, whatNext(session, free)),
    hosting && hostControls(session, free),
  ];
}

/** @param {Session} session @param {number} free */
function whatNext({ online, me }, free) {
  if (!online) return "Reconnecting…";
  if (!me?.ready) return "The countdown starts when every seat is taken and ready.";
  return free ? "Waiting for the seats to fill…" : "Waiting for everyone to be ready…";
}

/** @param {Session} session @param {Player} player */
function seatRow(session, player) {
  const { race, me } = session;
  const mine = player.id === me?.id;
  const kick = () => session.send({ type: "kick", player: player.id });
  const waiting = player.connected ? "Not ready" : "Away";
  return h(
    "li",
    { "data-player": player.id },
    h(
      "span",
      "grow",
      nameOf(player),
      mine && badge("you"),
      race.host === player.id && badge("host"),
    ),
    player.ready ? h("span", "ready", icon("check"), "Ready") : h("span", "muted", waiting),
    race.host === me?.id && !mine && iconButton("close", `Remove ${player.name}`, kick),
  );
}

/** @param {Session} session @param {number} free */
function hostControls(session, free) {
  const { race } = session;
  /** @param {object} change */
  const configure = (change) => session.send({ type: "configure", ...change });
  const counts = Object.entries(SEAT_COUNTS).filter(([count]) => +count >= race.players.length);
  /** @param {string} pace */
  const addBot = (pace) => {
    if (!free) configure({ seats: race.seats + 1 });
    session.send({ type: "add_bot", pace });
  };
  // The count keeps a button from outliving the seating that its listener knows.
  const bots = Object.entries(PACES).map(([pace, label]) =>
    button(label, () => addBot(pace), "small", {
      "aria-label": `Add ${label.toLowerCase()} bot`,
      "data-seats": `${free} of ${race.seats}`,
    }),
  );
  return h(
    "div",
    "fields ruled",
    chooser("Seats", Object.fromEntries(counts), race.seats, (seats) =>
      configure({ seats: +seats }),
    ),
    checkbox("List it for anyone to watch", race.public, (listed) => configure({ public: listed })),
    h("div", "field", "Add a bot", actions(bots)),
  );
}
