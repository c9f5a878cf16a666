import { cardFan } from "../art/face.js";
import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { fetchProfile } from "../net/api.js";
import { request } from "../net/http.js";
import { BEGINNERS_GAME, GAME_LIST, GAMES } from "../rules/games.js";
import { button, link, linkButton, panel } from "../ui/controls.js";
import { favouriteGame, rememberGame } from "../ui/game-choice.js";
import { drawMasthead } from "../ui/masthead.js";
import { badge, nameOf, playingAs } from "../ui/names.js";
import { enter, openBotRace, openCustomRace, openNumberedDeal } from "../ui/new-race.js";
import { mount } from "../ui/page.js";
import { inOrder, mySeat, raceKind } from "../ui/race-words.js";

const LIVE_REFRESH_MS = 5000;
const MOST_LIVE = 8;
const MOST_TO_CONTINUE = 3;
const NAMES_SHOWN = 2;

export async function showHome() {
  const ways = h("section", "stack");
  const unfinished = h("section", "panel unfinished");
  const live = h("div");
  /** @param {Game} game */
  const choose = (game) => {
    rememberGame(game);
    drawMasthead();
    ways.replaceChildren(...waysToPlay(game));
  };
  const page = h(
    "div",
    "page",
    unfinished,
    h("div", "home-columns", gamePicker(choose), ways),
    panel("Live races", live),
  );
  ways.append(...waysToPlay(favouriteGame()));
  // Waiting for the profile keeps "Continue" from pushing the buttons out from under a finger.
  update(unfinished, toContinue(await fetchProfile().catch(() => null)));
  mount("page", "", h("div", "", hero(), page));

  const refresh = async () => update(live, liveRaces((await request("GET", "/api/races")).races));
  await refresh().catch(() => update(live, h("p", "muted", "The server cannot be reached.")));
  keepFresh(refresh, LIVE_REFRESH_MS);
  // Fetches the table while the visitor chooses. If that fails, the table's own page tries again.
  import("./launch.js").catch(() => {});
}

function hero() {
  const words = h(
    "div",
    "",
    h("h1", "", "Solitaire is better as a race."),
    h("p", "", "Same cards, same moment. First to clear the table wins."),
    playingAs(),
  );
  return h("div", "hero felt", h("div", "", words, cardFan(["AS", "JD", "QC", "KH"])));
}

/** @param {(game: Game) => void} choose */
function gamePicker(choose) {
  const options = GAME_LIST.map((game) => {
    const checked = game === favouriteGame();
    const dots = [1, 2, 3, 4, 5].map((level) => h("i", level <= game.difficulty ? "on" : ""));
    return h(
      "label",
      "game",
      h("input", {
        type: "radio",
        name: "game",
        value: game.id,
        checked,
        onchange: () => choose(game),
      }),
      h("strong", "", game.title),
      h("span", { class: "difficulty", "aria-hidden": "true" }, dots),
      h("span", "blurb", game.blurb),
      game.id === BEGINNERS_GAME && badge("New? Start here", "gold"),
    );
  });
  const group = { class: "games", role: "radiogroup", "aria-label": "Game" };
  return h("section", "stack", h("h2", "", "Choose a game"), h("div", group, options));
}

/** @param {Game} game */
function waysToPlay(game) {
  const { id } = game;
  /** @param {import("../art/icons.js").IconName} name @param {string} title @param {string} text */
  const face = (name, title, text) => [icon(name), h("strong", "", title), h("span", "", text)];
  const invite = () => enter("/api/races", { game: id });
  return [
    h("div", "split", h("h2", "", `Play ${game.title}`), link("Rules", `/how/${id}`)),
    h(
      "div",
      "ways",
      button(face("friends", "Race a friend", "Send a link, and go"), invite, "way primary"),
      linkButton(face("bolt", "Quick match", "A rated race, or a bot"), `/match/${id}`, "way"),
      linkButton(
        face("calendar", "Today’s deal", "One try at the leaderboard"),
        `/daily/${id}`,
        "way",
      ),
      linkButton(face("cards", "Practice", "Alone, on a winnable deal"), `/play/${id}`, "way"),
    ),
    h(
      "div",
      "minor-actions",
      button("Race a bot", () => openBotRace(game), "plain"),
      button("Set up a group race", () => openCustomRace(game), "plain"),
      button("Choose a deal by number", () => openNumberedDeal(game), "plain"),
    ),
  ];
}

/** @param {Profile | null} profile */
function toContinue(profile) {
  /** @param {Race} race */
  const isOpen = (race) =>
    race.state === "waiting"
      ? race.kind === "casual" && race.seats > 1 && mySeat(race)
      : mySeat(race)?.status === "playing";
  const rows = (profile?.races ?? [])
    .filter(isOpen)
    .slice(0, MOST_TO_CONTINUE)
    .map((race) => {
      const progress = race.state === "waiting" ? "in the lobby" : `${mySeat(race)?.home}/52 home`;
      return raceRow(race, progress, linkButton("Continue", `/r/${race.id}`, "small primary"));
    });
  return rows.length > 0 && h("ul", { class: "rows", "aria-label": "Unfinished games" }, rows);
}

/** @param {Race[]} races */
function liveRaces(races) {
  if (!races.length) {
    return h(
      "p",
      "muted",
      "None right now. Quick matches and public races appear here as they run.",
    );
  }
  const rows = races.slice(0, MOST_LIVE).map((race) => {
    const names = inOrder(race.players)
      .slice(0, NAMES_SHOWN)
      .map((player, index) => [index > 0 && " v ", nameOf(player, race.players)]);
    const others = race.players.length - NAMES_SHOWN;
    const watch = linkButton("Watch", `/watch/${race.id}`, "small");
    return raceRow(race, [names, others > 0 && ` and ${others} more`], watch);
  });
  return h("ul", "rows", rows);
}

/** @param {Race} race @param {Child} detail @param {Child} action */
function raceRow(race, detail, action) {
  const title = h("strong", "", GAMES[race.game].title);
  const words = h("span", "grow", title, " ", h("span", "detail", raceKind(race), " · ", detail));
  return h("li", "", words, action);
}
