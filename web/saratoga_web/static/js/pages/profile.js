import { contactPanel } from "../account/contact.js";
import { credentialsPanel } from "../account/credentials.js";
import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { fetchProfile, read, site } from "../net/api.js";
import { identity, onPlayerGone, refuseIfSignedOut } from "../net/identity.js";
import { accountPanels } from "../progress/account.js";
import { racedBy } from "../progress/ghost-table.js";
import { historyList } from "../progress/history.js";
import { recordsPanel } from "../progress/records.js";
import { GAMES } from "../rules/games.js";
import { avatar } from "../ui/avatar.js";
import { actions, iconButton, link, linkButton, panel, stat } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { favouriteGame } from "../ui/game-choice.js";
import { nameOf, openRename, playingAs } from "../ui/names.js";
import { showFailure, showNotice, showPage } from "../ui/page.js";
import { raceKind } from "../ui/race-words.js";

const UNFINISHED_SHOWN = 5;
const RECHECK_MS = 30_000;
const NAME_LOCKED = t("A moderator chose this name, and only a moderator can unlock it.");

export async function showProfile() {
  const [profile, { retention_days }] = await Promise.all([fetchProfile(), site()]);
  if (!profile) return showNoGames();
  /** @type {[PublicProfile, GhostLinks, HTMLElement, HTMLElement, HTMLElement]} */
  const [figures, { links }, history, credentials, contact] = await Promise.all([
    read(`/api/players/${profile.id}`),
    read("/api/me/ghosts"),
    historyList("/api/me/history", profile.id, t("None finished yet.")),
    credentialsPanel(),
    contactPanel(),
  ]);
  const heading = h("h1");
  const drawName = () => update(heading, nameOf(identity() ?? profile));
  drawName();
  addEventListener("identitychange", drawName);
  leaveWithPlayer();
  const kept = t(
    "Replays are kept for {count, plural, one {# day} other {# days}}. This list outlives them.",
    { count: retention_days },
  );
  showPage(
    t("Your profile"),
    h(
      "header",
      "page-head named profile",
      avatar(profile),
      heading,
      !profile.name_locked && iconButton("pencil", t("Change your name"), openRename),
    ),
    profile.name_locked && h("p", "warning", NAME_LOCKED),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        recordsPanel(figures),
        unfinished(profile),
        panel(t("Recent races"), history, h("p", "muted small", kept)),
      ),
      h(
        "div",
        "stack",
        dailyWins(profile),
        ghostLinks(links, profile),
        credentials,
        contact,
        accountPanels(profile),
      ),
    ),
  );
}

async function showNoGames() {
  refuseIfSignedOut();
  const play = linkButton(t("Play today’s deal"), `/daily/${favouriteGame().id}`, "primary");
  const text = t("Your streak, best times and ratings will appear here once you have played.");
  const ways = actions(play, linkButton(t("Sign in"), "/link"));
  showNotice(t("No games yet"), h("p", "", text), ways, playingAs());
}

/** Another device may delete the account, or sign this one out, while this page stays open. */
function leaveWithPlayer() {
  onPlayerGone(() => {
    closeDialogs();
    if (identity()) location.reload();
    else showNoGames().catch(showFailure);
  });
  keepFresh(fetchProfile, RECHECK_MS);
  addEventListener("visibilitychange", () => document.hidden || fetchProfile().catch(() => {}));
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
  return rows.length > 0 && panel(t("Unfinished"), h("ul", "rows", rows));
}

/** @param {Profile} profile */
function dailyWins({ streak, best_streak }) {
  return panel(
    t("Daily wins"),
    // Translators: captions under a number of days in a row with a win.
    h("div", "stats", stat(streak, t("day streak")), stat(best_streak, t("best streak"))),
    linkButton(t("Calendar"), `/calendar/${favouriteGame().id}`),
  );
}

/** @param {GhostLink[]} links @param {Profile} profile */
function ghostLinks(links, { id }) {
  const rows = links.map(({ race, game, total }) =>
    row(link(GAMES[game].title, `/ghost/${race}/${id}`), racedBy(total)),
  );
  return rows.length > 0 && panel(t("Your “beat my time” links"), h("ul", "rows", rows));
}
