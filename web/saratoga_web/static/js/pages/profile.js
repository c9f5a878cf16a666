import { h } from "../lib/dom.js";
import { noun, ordinal, resultTime } from "../lib/format.js";
import { useStyles } from "../lib/styles.js";
import { asPlayer, fetchProfile, publicUrl, site } from "../net/api.js";
import { forgetPlayer, identity } from "../net/identity.js";
import { GAME_LIST, GAMES } from "../rules/games.js";
import { actions, button, iconButton, link, linkButton, panel, stat } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { favouriteGame } from "../ui/game-choice.js";
import { nameOf, openRename, playingAs } from "../ui/names.js";
import { showNotice, showPage } from "../ui/page.js";
import { mySeat, raceKind, score } from "../ui/race-words.js";
import { linkField } from "../ui/share.js";

useStyles("progress");

const NO_PASSWORD = `There is no password: this browser is your key. A private link carries you to
  another device, and brings you back if this browser’s data is cleared.`;
const DELETION = "Your name, leaderboard places, ratings and streak go for good.";

export async function showProfile() {
  const [profile, { retention_days }] = await Promise.all([fetchProfile(), site()]);
  if (!profile) {
    const play = linkButton("Play today’s deal", `/daily/${favouriteGame().id}`, "primary");
    const text = "Your streak, best times and ratings will appear here once you have played.";
    return showNotice("No games yet", h("p", "", text), actions(play), playingAs());
  }
  const heading = h("h1", "", nameOf(profile));
  addEventListener("identitychange", () => heading.replaceChildren(nameOf(identity() ?? profile)));
  const streaks = [stat(profile.streak, "day streak"), stat(profile.best_streak, "best streak")];
  showPage(
    "Your profile",
    h("header", "page-head named", heading, iconButton("pencil", "Change your name", openRename)),
    h(
      "div",
      "columns",
      h("div", "stack", records(profile), recentRaces(profile, retention_days)),
      h(
        "div",
        "stack",
        panel("Daily wins", h("div", "stats", streaks)),
        panel(
          "Your account",
          h("p", "muted", NO_PASSWORD),
          actions(button("Use on another device", openLink), button("Delete", erase, "danger")),
        ),
      ),
    ),
  );
}

/** @param {Profile} profile */
function records({ best_times, ratings }) {
  const played = GAME_LIST.filter(({ id }) => id in best_times || id in ratings);
  const games = played.map(({ id, title }) =>
    h(
      "section",
      "game-record",
      h("h3", "", title),
      h(
        "div",
        "figures",
        stat(id in best_times ? resultTime(best_times[id]) : "–", "best time"),
        id in ratings && stat(ratings[id].rating, "rating"),
        id in ratings && stat(ratings[id].matches, noun(ratings[id].matches, "match", "matches")),
      ),
    ),
  );
  return panel("Records", games, h("p", "muted small", "A win with a hint sets no best time."));
}

/** @param {Profile} profile @param {number} retentionDays */
function recentRaces({ races }, retentionDays) {
  const rows = races.map((race) =>
    h(
      "li",
      "",
      h(
        "span",
        "grow",
        link(GAMES[race.game].title, `/r/${race.id}`),
        " ",
        h("span", "detail", raceKind(race), mySeat(race)?.assisted && ", with hints"),
      ),
      h("span", "number", outcome(race)),
    ),
  );
  return panel(
    "Recent races",
    rows.length ? h("ul", "rows races", rows) : h("p", "empty", "None yet."),
    h("p", "muted small", `Races and their replays are kept for ${retentionDays} days.`),
  );
}

/** @param {Race} race */
function outcome(race) {
  const me = mySeat(race);
  if (!me || race.state === "waiting") return "Not started";
  if (me.status === "playing") return "Unfinished";
  if (race.draw && me.place === 1) return `Draw · ${score(me)}`;
  return me.place && race.players.length > 1 ? `${ordinal(me.place)} · ${score(me)}` : score(me);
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

async function erase() {
  if (!(await confirmed("Delete your account?", DELETION, "Delete for good", "danger"))) return;
  await asPlayer("DELETE", "/api/me");
  forgetPlayer();
  location.assign("/");
}
