import { icon } from "../art/icons.js";
import { hasLearned } from "../guide/learned.js";
import { h } from "../lib/dom.js";
import { button, link, linkButton } from "../ui/controls.js";
import { inviteFriend, openBotRace, openCustomRace, openNumberedDeal } from "../ui/new-race.js";
import { DAILY_STATES } from "./activity.js";

/** @param {import("../art/icons.js").IconName} name @param {string} title @param {string} text */
const face = (name, title, text) => [icon(name), h("strong", "", title), " ", h("span", "", text)];

/** @param {Variant} game @param {Activity} activity */
export function waysToPlay(game, { waiting, played }) {
  const { id, title } = game;
  const against = waiting[id] ? "Someone is waiting for you" : title;
  const daily = DAILY_STATES[played[id]] ?? "One attempt";
  const lesson = !hasLearned(game) && [link("Learn it in a minute", `/learn/${id}`), " · "];
  return [
    h("p", "blurb", h("span", "", game.blurb), lesson, link("Rules", `/how/${id}`)),
    h(
      "a",
      { class: "button gold race-now", href: `/match/${id}?now`, "data-key": "race" },
      face("bolt", "Race now", against),
    ),
    h(
      "div",
      "other-ways",
      linkButton(face("calendar", "Today’s deal", daily), `/daily/${id}`, "way"),
      button(
        face("friends", "Race a friend", "Send a link"),
        () => inviteFriend({ game: id }),
        "way",
      ),
      linkButton(face("cards", "Practice", "With hints"), `/play/${id}`, "way"),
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
