import { pip } from "../art/glyphs.js";
import { icon } from "../art/icons.js";
import { inboxButton } from "../inbox/bell.js";
import { byId, h, svg } from "../lib/dom.js";
import { iconButton } from "./controls.js";
import { favouriteGame } from "./game-choice.js";
import { openSettings } from "./settings-dialog.js";

export function brand() {
  const mark = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, pip("S", 12, 12, 22));
  const attributes = { class: "brand", href: "/", "aria-label": "Saratoga home" };
  return h("a", attributes, mark, h("span", { translate: "no" }, "Saratoga"));
}

/** @param {import("../art/icons.js").IconName} name @param {string} label @param {string} href */
function entry(name, label, href) {
  const here = location.pathname.split("/")[1] === href.split("/")[1];
  const attributes = { href, title: label, "aria-current": here && "page" };
  return h("a", attributes, icon(name), h("span", "", label));
}

export function drawMasthead() {
  const { id } = favouriteGame();
  byId("masthead").replaceChildren(
    brand(),
    h(
      "nav",
      { "aria-label": "Site" },
      entry("trophy", "Leaderboard", `/leaderboard/${id}`),
      entry("chart", "Ratings", `/ratings/${id}`),
      entry("help", "How to play", `/how/${id}`),
      entry("person", "Profile", "/me"),
      inboxButton(),
      iconButton("settings", "Settings", openSettings),
    ),
  );
}
