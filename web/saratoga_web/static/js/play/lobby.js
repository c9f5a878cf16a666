import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { forSharing } from "../lib/language.js";
import { AWAY_S } from "../lib/race-kinds.js";
import { rich, t } from "../lib/words.js";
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
    h("h2", "", t("Invite your friends")),
    invitation(session.race),
  );
  showPage(
    t("{game} lobby", { game: title }),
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
    ? t("Any member of the club can take a seat or watch.")
    : t("Anyone with this link can take a seat or watch. No sign-up.");
  return [
    h("p", "muted", text),
    linkField(t("Invite link"), forSharing(publicUrl(`/r/${id}`))),
    h("img", { class: "qr", src, alt: t("QR code of the invite link"), width: 200, height: 200 }),
  ];
}

/** @param {Session} session @param {object} message */
function command(session, message) {
  if (!session.send(message))
    throw new ApiError("offline", t("Not connected. Try again in a moment."));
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
  const invite = () => openDialog(t("Invite your friends"), invitation(race));
  const meFirst = [...race.players].sort((a, b) => +(b.id === me?.id) - +(a.id === me?.id));
  const list = h(
    "ul",
    "rows seats",
    meFirst.map((player) => seatRow(session, player)),
    free > 0 &&
      h("li", "muted", t("{free, plural, one {One seat is} other {# seats are}} free", { free })),
  );
  return [
    h(
      "div",
      "split",
      h(
        "h2",
        "grow",
        t("Players ({count} of {seats})", { count: race.players.length, seats: race.seats }),
      ),
      race.players.length > 1 && free > 0 && button(t("Invite"), invite, "small invite"),
      button(t("Leave"), leave, "quiet small"),
    ),
    !(session.leaving && !session.reachable) &&
      actions(
        me?.ready
          ? button(t("I’m not ready"), () => session.unready())
          : button(t("I’m ready"), () => session.ready(), "primary"),
        mayStart &&
          button(t("{present, plural, other {Start with these #}}", { present }), start, "", {
            "data-key": "start",
          }),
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
    if (missing <= 0) return t("The countdown starts when everyone is ready.");
    return t(
      "The countdown starts when {count, plural, one {# player is} other {# players are}} seated and ready.",
      { count: race.min_players },
    );
  }
  if (missing <= 0) return t("Waiting for everyone to be ready…");
  return t("Waiting for {missing, plural, one {someone} other {# more}} to join…", { missing });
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
    others > 0
      ? rich("Waiting for a seat: {names} and {others, plural, one {# other} other {# others}}.", {
          names,
          others,
        })
      : rich("Waiting for a seat: {names}.", { names }),
    " ",
    t(
      `A guest who is away from this page for {seconds, plural, one {# second} other {# seconds}}
      loses their seat to the queue.`,
      { seconds: AWAY_S },
    ),
  );
}

/** @param {Session} session @param {Player} player */
function seatRow(session, player) {
  const { race, me } = session;
  const mine = player.id === me?.id;
  const remove = async () => {
    const text = t("They lose their seat, and cannot come back to this race.");
    if (
      player.bot ||
      (await confirmed(
        rich("Remove {name}?", { name: nameOf(player, []) }),
        text,
        t("Remove"),
        "danger",
      ))
    ) {
      command(session, { type: "kick", player: player.id });
    }
  };
  const waiting = player.connected ? t("Not ready") : t("Away");
  return h(
    "li",
    { "data-player": player.id },
    avatar(player, race.players),
    h(
      "span",
      "grow",
      nameOf(player, race.players),
      mine && badge(t("you")),
      (race.returning_host ?? race.host) === player.id && badge(t("host")),
      // Translators: a short badge on whoever is host while the real host is away.
      race.returning_host && race.host === player.id && badge(t("standing in")),
    ),
    player.ready ? h("span", "ready", icon("check"), t("Ready")) : h("span", "muted", waiting),
    isReportable(player) && reportIcon({ player: player.id, race: race.id }, player.name),
    race.host === me?.id &&
      !mine &&
      iconButton("close", t("Remove {name}", { name: player.name }), remove),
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
      "aria-label": t("Add a bot: {pace}", { pace: label }),
    }),
  );
  return h(
    "div",
    "fields ruled",
    chooser(t("Seats"), Object.fromEntries(counts), race.seats, (seats) =>
      configure({ seats: +seats }),
    ),
    graceChooser(race.grace_s, (grace_s) => configure({ grace_s })),
    !race.club &&
      checkbox(t("List it for anyone to watch"), race.public, (listed) =>
        configure({ public: listed }),
      ),
    race.public &&
      h(
        "p",
        "muted small",
        t(
          "It shows on the home page once it starts. From then on nobody can queue for the next round.",
        ),
      ),
    h("div", "field", t("Add a bot"), actions(bots)),
  );
}
