// A tournament's one page: its invitation, its tables, its standings and its podium.

import { askToJoin } from "../club/ask.js";
import { joinRequests } from "../club/requests.js";
import { h, update } from "../lib/dom.js";
import { forSharing } from "../lib/language.js";
import { keepAwake } from "../lib/wake-lock.js";
import { rich, t } from "../lib/words.js";
import { publicUrl, site } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { openReport } from "../report/button.js";
import { LeaderBoards } from "../tournament/boards.js";
import { Feed } from "../tournament/feed.js";
import { HeatSeat } from "../tournament/heat-seat.js";
import { livePanel } from "../tournament/live-panel.js";
import { organiserControls } from "../tournament/organiser.js";
import { ownPanel } from "../tournament/own-panel.js";
import { Roster } from "../tournament/roster.js";
import { takesEntries } from "../tournament/status.js";
import { teamActions } from "../tournament/table-actions.js";
import { teamTable } from "../tournament/teams.js";
import { rulesInWords, TEAM_SCORING } from "../tournament/terms-words.js";
import { outline, roundName, series } from "../tournament/words.js";
import { attentionOffer } from "../ui/attention.js";
import { button, link, panel } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { nameOf, playingAs, verbatim } from "../ui/names.js";
import { mount, showDeadEnd, showFailure } from "../ui/page.js";
import { howToPlay } from "../ui/rules-dialog.js";
import { linkField } from "../ui/share.js";

const TICK_MS = 500;
const FOR_MEMBERS = t("Members can join with this link. Anyone else can ask to be let in.");
const GONE = t(
  "A finished tournament is kept only for a while, or the link may have been cut off.",
);

/** @param {string} id */
export async function showTournament(id) {
  await site();
  const [head, side] = [h("header", "page-head"), h("div", "stack")];
  const [own, live] = [h("section", "panel felt own-panel"), h("section", "panel")];
  const [teams, players] = [h("section", "panel roster"), h("section", "panel roster")];
  const kept = { playingAs: playingAs(), attention: attentionOffer() };
  const main = h("div", "stack", own, live, teams, players);
  const element = h("div", "page tournament", head, h("div", "columns", main, side));
  /** @type {Tournament | null} */
  let drawn = null;
  /** @type {Element | null} */
  let requests = null;

  const tick = () => {
    const { tournament } = feed;
    if (!tournament) return;
    keepAwake(tournament.state !== "over");
    if (!requests && feed.organising && tournament.club) {
      requests = joinRequests(tournament.club);
      main.prepend(requests);
    }
    seat.follow();
    if (seat.seated) return boards.stop();
    if (tournament !== drawn) {
      drawn = tournament;
      update(head, heading(tournament));
      update(teams, tournament.teams && teamPanel(feed, tournament));
      update(players, roster.draw(tournament));
      players.classList.toggle("waiting", tournament.state === "waiting");
      document.title = `${tournament.name} · Saratoga`;
    }
    update(side, sidePanels(feed, tournament));
    update(own, ownPanel(feed, tournament, seat, kept));
    update(live, livePanel(feed, boards, roundName(tournament)));
    if (!element.isConnected) mount("page", tournament.name, element);
  };
  const redraw = () => {
    drawn = null;
    tick();
  };
  const feed = new Feed(id, {
    onChange: tick,
    onEnd: ({ code, message }) => {
      keepAwake(false);
      seat.leave();
      boards.stop();
      if (code === "not_found") showDeadEnd(t("No such tournament"), GONE);
      else if (code === "forbidden") askToJoin(id).catch(showFailure);
      else showFailure(new ApiError(code, message));
    },
  });
  const seat = new HeatSeat(feed, redraw);
  const boards = new LeaderBoards(feed);
  const roster = new Roster(feed, redraw);
  setInterval(tick, TICK_MS);
}

/** @param {Tournament} tournament */
function heading(tournament) {
  const { name, club, organisers } = tournament;
  const hosts = organisers.length > 0 && [
    " · ",
    rich("hosted by {names}", { names: series(organisers.map((each) => nameOf(each, []))) }),
  ];
  return [
    h("h1", "", verbatim(name)),
    h(
      "p",
      "",
      outline(tournament),
      club ? [" · ", link(t("Back to the club"), `/c/${club}`)] : hosts,
    ),
  ];
}

/** @param {Feed} feed @param {Tournament} tournament */
function teamPanel({ you }, tournament) {
  return [
    h("h2", "", t("Teams")),
    teamTable(tournament, you?.team),
    h("p", "muted small", TEAM_SCORING),
    teamActions(tournament),
  ];
}

/** @param {Feed} feed @param {Tournament} tournament */
function sidePanels(feed, tournament) {
  const { organising, you } = feed;
  const { id, name, club, state, games } = tournament;
  const { starts_at: start, latest_round: round } = tournament;
  const ics = `/api/tournaments/${id}/calendar.ics`;
  const rules = rulesInWords(tournament).map((text) => h("li", "", text));
  const game = tournament.next_game ?? round?.game ?? games[0];
  const scheduled = !round && start !== null;
  const calendar = state === "over" ? t("Cancel it in my calendar") : t("Add to my calendar");
  const controls = organising && organiserControls(feed, tournament);
  return [
    controls &&
      h("section", "panel urgent organising", h("h2", "", t("You organise this")), controls),
    takesEntries(tournament) && invitation(tournament),
    panel(
      t("How it works"),
      h("ul", "terms", rules),
      howToPlay(game),
      h(
        "div",
        "minor-actions ruled",
        scheduled &&
          (club
            ? button(calendar, () => download(ics), "plain")
            : h("a", { href: ics, download: "tournament.ics" }, calendar)),
        state === "over" && you?.race && link(t("Replay your last round"), `/replay/${you.race}`),
        // Translators: a link to the page for a projector.
        link(t("Screen view"), `/t/${id}/screen`),
        !organising && button(t("Report"), () => openReport({ tournament: id }, name), "plain"),
      ),
    ),
  ];
}

/** @param {Tournament} tournament */
function invitation({ id, club }) {
  const src = `/api/tournaments/${id}/qr.svg?origin=${encodeURIComponent(publicUrl())}`;
  return panel(
    t("Invite people"),
    h("p", "muted", club ? FOR_MEMBERS : t("Anyone with this link can play or watch.")),
    linkField(t("Invite link"), forSharing(publicUrl(`/t/${id}`))),
    h("img", { class: "qr", src, alt: t("QR code of the invite link"), width: 200, height: 200 }),
  );
}
