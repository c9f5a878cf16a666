import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { AWAY_S } from "../lib/race-kinds.js";
import { publicUrl } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { reactionBar } from "../reactions/bar.js";
import { reportIcon } from "../report/button.js";
import { GAMES } from "../rules/games.js";
import { attentionOffer } from "../ui/attention.js";
import { avatar } from "../ui/avatar.js";
import { actions, button, checkbox, chooser, iconButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { badge, nameOf } from "../ui/names.js";
import { graceChooser, PACES, SEAT_COUNTS } from "../ui/new-race.js";
import { showPage } from "../ui/page.js";
import { dealWarning, raceKind, raceTerms } from "../ui/race-words.js";
import { howToPlay } from "../ui/rules-dialog.js";
import { linkField } from "../ui/share.js";
import { lineTrouble } from "./race-notes.js";
import { isReportable } from "./report.js";
import { SeriesTable } from "./series.js";

/** @typedef {import("./session.js").Session} Session */

const QUEUE_SHOWN = 4;

/** Shows the lobby of an unranked race. @param {Session} session @returns its redrawing */
export function showLobby(session) {
  const { game } = session.race;
  const { title } = GAMES[game];
  const head = h("header", "page-head");
  const seats = h("section", "panel seating");
  const offer = attentionOffer();
  const series = new SeriesTable({ inLobby: true });
  const invite = h(
    "section",
    "panel",
    h("h2", "", "Invite your friends"),
    invitation(session.race),
  );
  showPage(
    `${title} lobby`,
    head,
    h("div", "columns", h("div", "stack", seats, series.element), invite),
  );
  return () => {
    const { race } = session;
    update(
      head,
      h("h1", "", title),
      h("p", "", `${raceKind(race)} · ${raceTerms(race)} · `, howToPlay(game)),
      dealWarning(race) && h("p", "warning", dealWarning(race)),
    );
    update(seats, seating(session, offer));
    invite.classList.toggle("urgent", race.players.length === 1);
    series.follow(race);
  };
}

/** @param {Race} race */
function invitation({ id, club }) {
  const src = `/api/races/${id}/qr.svg?origin=${encodeURIComponent(publicUrl())}`;
  const text = club
    ? "Any member of the club can take a seat or watch."
    : "Anyone with this link can take a seat or watch. No sign-up.";
  return [
    h("p", "muted", text),
    linkField("Invite link", publicUrl(`/r/${id}`)),
    h("img", { class: "qr", src, alt: "QR code of the invite link", width: 200, height: 200 }),
  ];
}

/** @param {Session} session @param {object} message */
function command(session, message) {
  if (!session.send(message))
    throw new ApiError("offline", "Not connected. Try again in a moment.");
}

/** @param {Session} session @param {Node} offer */
function seating(session, offer) {
  const { race, me } = session;
  const hosting = race.host === me?.id;
  const free = race.seats - race.players.length;
  const present = race.players.filter((player) => player.connected).length;
  const leave = async () => {
    if (await session.leave()) location.assign("/");
  };
  const mayStart = hosting && present > 1 && (free > 0 || present < race.players.length);
  const start = () => command(session, { type: "start" });
  const invite = () => openDialog("Invite your friends", invitation(race));
  const meFirst = [...race.players].sort((a, b) => +(b.id === me?.id) - +(a.id === me?.id));
  const list = h(
    "ul",
    "rows seats",
    meFirst.map((player) => seatRow(session, player)),
    free > 0 && h("li", "muted", free === 1 ? "One seat is free" : `${free} seats are free`),
  );
  return [
    h(
      "div",
      "split",
      h("h2", "grow", `Players (${race.players.length} of ${race.seats})`),
      race.players.length > 1 && free > 0 && button("Invite", invite, "small invite"),
      button("Leave", leave, "quiet small"),
    ),
    !(session.leaving && !session.reachable) &&
      actions(
        me?.ready
          ? button("I’m not ready", () => session.unready())
          : button("I’m ready", () => session.ready(), "primary"),
        mayStart && button(`Start with these ${present}`, start, "", { "data-key": "start" }),
      ),
    h("p", { class: "muted", role: "status" }, whatNext(session)),
    race.queue.length > 0 && waitingList(race),
    reactionBar(session),
    list,
    offer,
    hosting && hostControls(session),
  ];
}

/** @param {Session} session */
function whatNext(session) {
  const { me, race } = session;
  const trouble = lineTrouble(session);
  if (trouble) return trouble;
  const missing = race.min_players - race.players.length;
  if (!me?.ready) {
    const who = missing > 0 ? `${race.min_players} players are seated and` : "everyone is";
    return `The countdown starts when ${who} ready.`;
  }
  if (missing <= 0) return "Waiting for everyone to be ready…";
  return `Waiting for ${missing === 1 ? "someone" : `${missing} more`} to join…`;
}

/** @param {Race} race */
function waitingList({ queue }) {
  const names = queue
    .slice(0, QUEUE_SHOWN)
    .map((person, index) => [index > 0 && ", ", nameOf(person, queue)]);
  const others = queue.length - QUEUE_SHOWN;
  return h(
    "p",
    "warning",
    "Waiting for a seat: ",
    names,
    others > 0 && ` and ${plural(others, "other")}`,
    `. A guest who is away from this page for ${AWAY_S} seconds loses their seat to the queue.`,
  );
}

/** @param {Session} session @param {Player} player */
function seatRow(session, player) {
  const { race, me } = session;
  const mine = player.id === me?.id;
  const remove = async () => {
    const text = "They lose their seat, and cannot come back to this race.";
    if (
      player.bot ||
      (await confirmed(["Remove ", nameOf(player, []), "?"], text, "Remove", "danger"))
    ) {
      command(session, { type: "kick", player: player.id });
    }
  };
  const waiting = player.connected ? "Not ready" : "Away";
  return h(
    "li",
    { "data-player": player.id },
    avatar(player, race.players),
    h(
      "span",
      "grow",
      nameOf(player, race.players),
      mine && badge("you"),
      (race.returning_host ?? race.host) === player.id && badge("host"),
      race.returning_host && race.host === player.id && badge("standing in"),
    ),
    player.ready ? h("span", "ready", icon("check"), "Ready") : h("span", "muted", waiting),
    isReportable(player) && reportIcon({ player: player.id, race: race.id }, player.name),
    race.host === me?.id && !mine && iconButton("close", `Remove ${player.name}`, remove),
  );
}

/** @param {Session} session */
function hostControls(session) {
  const { race } = session;
  /** @param {object} change */
  const configure = (change) => session.send({ type: "configure", ...change });
  const counts = Object.entries(SEAT_COUNTS).filter(([count]) => +count >= race.players.length);
  const bots = Object.entries(PACES).map(([pace, label]) =>
    button(label, () => command(session, { type: "add_bot", pace, grow: true }), "small", {
      "aria-label": `Add ${label.toLowerCase()} bot`,
    }),
  );
  return h(
    "div",
    "fields ruled",
    chooser("Seats", Object.fromEntries(counts), race.seats, (seats) =>
      configure({ seats: +seats }),
    ),
    graceChooser(race.grace_s, (grace_s) => configure({ grace_s })),
    !race.club &&
      checkbox("List it for anyone to watch", race.public, (listed) =>
        configure({ public: listed }),
      ),
    race.public &&
      h(
        "p",
        "muted small",
        "It shows on the home page once it starts. From then on nobody can queue for the next round.",
      ),
    h("div", "field", "Add a bot", actions(bots)),
  );
}
