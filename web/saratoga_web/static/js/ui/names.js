import { h, setText } from "../lib/dom.js";
import { asMyself, rename } from "../net/api.js";
import { onPlayerGone, playerName } from "../net/identity.js";
import { iconButton } from "./controls.js";
import { openForm, textField } from "./dialog.js";

/** What someone typed, kept from translation and from reordering the text around it.
 * @param {string} text */
export const verbatim = (text) => h("bdi", { translate: "no" }, text);

/**
 * A name with its tag.
 * @param {Named} person
 * @param {Named[]} [company] where space is short: the tag shows only for a namesake among these
 */
export function nameOf(person, company) {
  const namesakes = company?.filter(({ name }) => name === person.name).length ?? 2;
  return h(
    "span",
    "who",
    verbatim(person.name),
    person.tag &&
      !person.bot &&
      namesakes > 1 && [" ", h("small", { class: "tag", translate: "no" }, `#${person.tag}`)],
    person.bot && [" ", badge(person.ghost ? "ghost" : "bot")],
  );
}

/** A name that leads to its owner's profile, if they have one.
 * @param {Named & {id?: string, player?: string}} person @param {Named[]} [company] */
export function profileLink(person, company) {
  const name = nameOf(person, company);
  if (person.bot || !person.tag) return name;
  return h("a", { class: "profile-link", href: `/player/${person.player ?? person.id}` }, name);
}

/** @param {string} text */
export function badge(text, look = "") {
  return h("span", `badge ${look}`, text);
}

export function openRename() {
  const { input, field } = textField("Name", { value: playerName(), dir: "auto", autofocus: true });
  openForm("Change your name", field, "Save", () => rename(input.value).then(() => undefined));
  input.select();
  // The name of a deleted account must not be offered to the next one.
  onPlayerGone(() => input.closest("dialog")?.close());
  asMyself("GET", "/api/me").catch(() => {});
}

/** This browser's player, with a way to rename them. */
export function playingAs() {
  const name = verbatim(playerName());
  addEventListener("identitychange", () => setText(name, playerName()));
  const edit = iconButton("pencil", "Change your name", openRename);
  return h("p", "playing-as", h("span", "", "Playing as ", name), edit);
}
