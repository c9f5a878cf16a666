import { h, update } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asMyself, rename } from "../net/api.js";
import { identity, onPlayerGone, playerName } from "../net/identity.js";
import { checkbox, iconButton } from "./controls.js";
import { openForm, textField } from "./dialog.js";

/** Set while this page is of an event or a club that shows generated names only.
 * @type {{own?: string} | null} */
let generated = null;
/** The visitor as this page's view names them, which a club may have chosen.
 * @type {{id?: string, name?: string}} */
let shownAs = {};

const nameHere = () => (shownAs.id === identity()?.id && shownAs.name) || playerName();

/** Call it with each new view, before drawing it.
 * @param {boolean} areGenerated
 * @param {{id?: string, player?: string, name: string}[]} people among whom the visitor may be */
export function followNames(areGenerated, people) {
  const me = identity()?.id;
  const own = people.find((person) => (person.player ?? person.id) === me)?.name;
  const changed = areGenerated !== namesAreGenerated() || shownAs.name !== own;
  shownAs = { id: me, name: own };
  generated = areGenerated ? { own } : null;
  if (changed) dispatchEvent(new Event("nameschange"));
}

export const namesAreGenerated = () => generated !== null;

/** Tells a visitor which of the generated names is theirs. */
export function generatedNameNote() {
  if (!generated) return null;
  return generated.own
    ? rich("Names here are generated. You are {name}.", {
        name: h("strong", "", verbatim(generated.own)),
      })
    : t("Names here are generated. You get yours when you join.");
}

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
    // Translators: badges after a name. A "ghost" is the recording of someone's game, to race
    // against; a "bot" is a computer player.
    person.bot && [" ", badge(person.ghost ? t("ghost") : t("bot"))],
  );
}

/** A name that leads to its owner's profile, unless they have none or it would show a typed name.
 * @param {Named & {id?: string, player?: string}} person @param {Named[]} [company] */
export function profileLink(person, company) {
  const name = nameOf(person, company);
  if (person.bot || !person.tag || generated) return name;
  return h("a", { class: "profile-link", href: `/player/${person.player ?? person.id}` }, name);
}

/** @param {string} text */
export function badge(text, look = "") {
  return h("span", `badge ${look}`, text);
}

/** An organiser's setting. @param {boolean} on @param {(on: boolean) => unknown} onChange */
export function generatedNamesChoice(on, onChange) {
  const effect = t("Everyone appears under a name such as Brisk Otter, never one that they typed.");
  return [checkbox(t("Generated names only"), on, onChange), h("p", "muted small", effect)];
}

export function openRename() {
  const { input, field } = textField(t("Name"), {
    value: playerName(),
    dir: "auto",
    autofocus: true,
  });
  const inClub = t("A name that a club’s organiser has given you stays the same in that club.");
  const fields = [field, nameHere() !== playerName() && h("p", "muted small", inClub)];
  openForm(t("Change your name"), fields, t("Save"), () =>
    rename(input.value).then(() => undefined),
  );
  input.select();
  // The name of a deleted account must not be offered to the next one.
  onPlayerGone(() => input.closest("dialog")?.close());
  asMyself("GET", "/api/me").catch(() => {});
}

/** This browser's player, with a way to rename them. */
export function playingAs() {
  const element = h("p", "playing-as");
  const draw = () =>
    update(element, [
      h(
        "span",
        "",
        generatedNameNote() ?? rich("Playing as {name}", { name: verbatim(nameHere()) }),
      ),
      !generated && iconButton("pencil", t("Change your name"), openRename),
    ]);
  addEventListener("identitychange", draw);
  addEventListener("nameschange", draw);
  draw();
  return element;
}
