import { h, update } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { useStyles } from "../lib/styles.js";
import { asPlayer, fetchProfile, publicUrl, read, site } from "../net/api.js";
import { forgetPlayer, identity } from "../net/identity.js";
import { historyList } from "../progress/history.js";
import { recordsPanel } from "../progress/records.js";
import { GAMES } from "../rules/games.js";
import { avatar } from "../ui/avatar.js";
import { actions, button, iconButton, link, linkButton, panel, stat } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { favouriteGame } from "../ui/game-choice.js";
import { nameOf, openRename, playingAs } from "../ui/names.js";
import { showNotice, showPage } from "../ui/page.js";
import { raceKind } from "../ui/race-words.js";
import { linkField } from "../ui/share.js";

useStyles("progress");

const NO_PASSWORD = `There is no password: this browser is your key. A private link carries you to
  another device, and brings you back if this browser’s data is cleared.`;
const DELETION = `Your name, history, statistics, leaderboard places, ratings and streak go for
  good. You leave any clubs too.`;
const UNFINISHED_SHOWN = 5;

export async function showProfile() {
  const [profile, { retention_days }] = await Promise.all([fetchProfile(), site()]);
  if (!profile) {
    const play = linkButton("Play today’s deal", `/daily/${favouriteGame().id}`, "primary");
    const text = "Your streak, best times and ratings will appear here once you have played.";
    return showNotice("No games yet", h("p", "", text), actions(play), playingAs());
  }
  /** @type {[PublicProfile, GhostLinks, HTMLElement]} */
  const [figures, { links }, history] = await Promise.all([
    read(`/api/players/${profile.id}`),
    read("/api/me/ghosts"),
    historyList("/api/me/history", profile.id, "None finished yet."),
  ]);
  const heading = h("h1");
  const drawName = () => update(heading, nameOf(identity() ?? profile));
  drawName();
  addEventListener("identitychange", drawName);
  const kept = `Replays are kept for ${plural(retention_days, "day")}. This list outlives them.`;
  showPage(
    "Your profile",
    h(
      "header",
      "page-head named profile",
      avatar(profile),
      heading,
      iconButton("pencil", "Change your name", openRename),
    ),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        recordsPanel(figures),
        unfinished(profile),
        panel("Recent races", history, h("p", "muted small", kept)),
      ),
      h("div", "stack", dailyWins(profile), ghostLinks(links, profile), account(profile)),
    ),
  );
}

/** @param {Child} title @param {string} detail @param {Child} [figure] */
const row = (title, detail, figure) =>
  h(
    "li",
    "",
    h("span", "grow", title, " ", h("span", "detail", detail)),
    h("span", "number", figure),
  );

/** @param {Profile} profile */
function unfinished(profile) {
  const rows = profile.unfinished
    .slice(0, UNFINISHED_SHOWN)
    .map((race) => row(link(GAMES[race.game].title, `/r/${race.id}`), raceKind(race)));
  return rows.length > 0 && panel("Unfinished", h("ul", "rows", rows));
}

/** @param {Profile} profile */
function dailyWins({ streak, best_streak }) {
  return panel(
    "Daily wins",
    h("div", "stats", stat(streak, "day streak"), stat(best_streak, "best streak")),
    linkButton("Calendar", `/calendar/${favouriteGame().id}`),
  );
}

/** @param {GhostLink[]} links @param {Profile} profile */
function ghostLinks(links, { id }) {
  const rows = links.map(({ race, game, total }) =>
    row(link(GAMES[game].title, `/ghost/${race}/${id}`), `Raced by ${plural(total, "player")}`),
  );
  return rows.length > 0 && panel("Your “beat my time” links", h("ul", "rows", rows));
}

/** @param {Profile} profile */
function account({ id }) {
  return panel(
    "Your account",
    h("p", "muted", NO_PASSWORD),
    actions(
      button("Use on another device", openLink),
      linkButton("Public profile", `/player/${id}`),
      button("Download my games", download),
      button("Delete", erase, "danger"),
    ),
  );
}

function openLink() {
  openDialog(
    "Your private link",
    h(
      "p",
      "",
      "Open it on your other device. Anyone who has it can play as you, so keep it private.",
    ),
    linkField("Private link", publicUrl(`/link#${identity()?.token}`)),
  );
}

/** A plain link could not carry the token. */
async function download() {
  const games = JSON.stringify(await read("/api/me/games"));
  const href = URL.createObjectURL(new Blob([games], { type: "application/json" }));
  h("a", { href, download: "saratoga-games.json" }).click();
}

async function erase() {
  if (!(await confirmed("Delete your account?", DELETION, "Delete for good", "danger"))) return;
  await asPlayer("DELETE", "/api/me");
  forgetPlayer();
  location.assign("/");
}
