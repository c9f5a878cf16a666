import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { chosenDifficulty, difficultyChooser, rememberDifficulty } from "../ui/difficulty.js";
import { badge } from "../ui/names.js";
import { inviteFriend, openBotRace, openCustomRace, openNumberedDeal } from "../ui/new-race.js";
import { DAILY_STATES, todaysDeals } from "./activity.js";

/**
 * @typedef {object} Known what the page has heard so far
 * @property {Omit<Activity, "arena"> & Partial<Activity>} activity
 * @property {string} level the visitor's on the chosen game's ladder, or ""
 * @property {number} streak
 */

/** @param {import("../art/icons.js").IconName} name @param {string} title @param {string} text */
const face = (name, title, text) => [icon(name), h("strong", "", title), " ", h("span", "", text)];

/** It has a key, so that a change in its words costs nobody a press.
 * @param {string} look @param {string} href @param {Child[]} children */
const way = (look, href, ...children) =>
  h("a", { class: `button ${look}`, href, "data-key": href.split("/")[1] }, children);

/** @param {Variant} game @param {Known} known @param {() => void} redraw */
export function waysToPlay(game, { activity, level, streak }, redraw) {
  const { id, title } = game;
  const { waiting, played, arena } = activity;
  const against = waiting[id]
    ? t("Someone is waiting for you")
    : level
      ? `${title} · ${level}`
      : title;
  const daily = DAILY_STATES[played[id]] ?? t("One attempt");
  const run = streak > 0 && [
    " ",
    badge(t("{count, plural, one {#-day streak} other {#-day streak}}", { count: streak }), "gold"),
  ];
  return [
    way("gold race-now", `/match/${id}?now`, face("bolt", t("Race now"), against)),
    arena !== null && arenaWay(arena),
    h(
      "div",
      "other-ways",
      way("way", `/daily/${id}`, face("calendar", t("Today’s deal"), daily), run),
      button(
        face("friends", t("Race a friend"), t("Send a link")),
        () => inviteFriend({ game: id, difficulty: chosenDifficulty(id) }),
        "way",
      ),
      way("way", `/play/${id}`, face("cards", t("Practice"), t("With hints"))),
    ),
    underWays(game, redraw, t("More ways to play"), () => openMoreWays(game, played)),
  ];
}

/** What is left with no network. @param {Variant} game @param {() => void} redraw */
export function offlineWays(game, redraw) {
  const { id, title } = game;
  return [
    way("gold race-now", `/play/${id}`, face("cards", t("Practice"), title)),
    underWays(game, redraw, t("Choose a deal"), () => openNumberedDeal(game)),
    h(
      "p",
      { class: "offline-note", role: "status" },
      t(`You are offline. Practice, lessons and rules work as usual. Races, today’s deal, clubs
        and hints need a connection.`),
    ),
  ];
}

/** A lesser way to play, and the difficulty, which lies under the buttons that it is for.
 * @param {Variant} game @param {() => void} redraw @param {string} label @param {() => void} open */
function underWays({ id }, redraw, label, open) {
  const grade = difficultyChooser(chosenDifficulty(id), (difficulty) => {
    rememberDifficulty(id, difficulty);
    redraw();
  });
  return h("div", "under-ways", button(label, open, "plain"), grade);
}

/** @param {Glance | undefined} arena undefined until the server has answered */
function arenaWay(arena) {
  const players = arena?.players ?? 0;
  // Translators: follows the name of the game that the arena is playing.
  const outlook = players ? t("join in") : t("starts when you do");
  const text = arena ? `${GAMES[arena.game].title} · ${outlook}` : t("Round after round");
  const company = players
    ? badge(t("{count} playing", { count: players }), "gold")
    : arena && badge(t("Nobody yet"));
  return way("way arena-way", "/arena", face("trophy", t("The arena"), text), " ", company);
}

/** @param {Variant} game @param {Activity["played"]} played */
function openMoreWays(game, played) {
  const items = [
    button(t("Race a bot"), () => openBotRace(game)),
    button(t("Set up a group race"), () => openCustomRace(game)),
    button(t("Choose a deal by number"), () => openNumberedDeal(game)),
  ];
  const dailies = [h("h3", "", t("Today’s deal in every game")), todaysDeals(played)];
  openDialog(t("More ways to play"), h("div", "menu", items), dailies);
}
