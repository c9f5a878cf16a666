import { h, setText } from "../lib/dom.js";
import { LANGUAGE } from "../lib/language.js";
import { t, tc } from "../lib/words.js";
import { checkbox, chooser } from "./controls.js";
import { openDialog } from "./dialog.js";
import { changeSettings, settings } from "./settings.js";

const PATIENCE_MS = 5000;
// Translators: an option in a narrow list, for the theme and for the playing hand. Keep it short.
const AUTOMATIC = t("Match this device");
const THEMES = { system: AUTOMATIC, light: tc("theme", "Light"), dark: tc("theme", "Dark") };
const HANDS = { auto: AUTOMATIC, right: tc("hand", "Right"), left: tc("hand", "Left") };
const BACKS = {
  lattice: tc("card back", "Lattice"),
  waves: tc("card back", "Waves"),
  stars: tc("card back", "Stars"),
  garden: tc("card back", "Garden"),
};
const FELTS = {
  green: tc("colour of the felt", "Green"),
  blue: tc("colour of the felt", "Blue"),
  wine: tc("colour of the felt", "Wine red"),
  walnut: tc("colour of the felt", "Walnut"),
  slate: tc("colour of the felt", "Slate"),
};

/** @typedef {typeof settings} Settings */

/** @param {{[K in keyof Settings]: Settings[K] extends boolean ? K : never}[keyof Settings]} name
 * @param {string} label */
const toggle = (name, label) =>
  checkbox(label, settings[name], (on) => changeSettings({ [name]: on }));

/** @param {string} title @param {Child[]} fields */
const group = (title, ...fields) => h("section", "settings-group", h("h3", "", title), fields);

/** @param {"cardBack" | "felt"} name @param {string} label @param {Record<string, string>} options
 * @param {(value: string) => Child} picture */
function swatches(name, label, options, picture) {
  const choices = Object.entries(options).map(([value, title]) => {
    const onchange = () => changeSettings({ [name]: value });
    const checked = settings[name] === value;
    const input = h("input", {
      type: "radio",
      name,
      title,
      "aria-label": title,
      checked,
      onchange,
    });
    return h("span", "look-choice", input, picture(value));
  });
  const attributes = { class: "field", role: "radiogroup", "aria-label": label };
  return h("div", attributes, label, h("div", "look-choices", choices));
}

function languageChooser() {
  const links = [...document.querySelectorAll("#languages a[hreflang]")];
  const problem = h("p", { class: "problem small", role: "alert" });
  const options = links.map((link) => {
    const lang = link.getAttribute("hreflang");
    const attributes = { value: lang, lang, translate: "no", selected: lang === LANGUAGE };
    return h("option", attributes, link.textContent);
  });
  const onchange = async () => {
    const address = new URL(location.href);
    address.searchParams.set("lang", select.value);
    // Asked first, since a page that fails to load would take the place of a game.
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const asking = fetch("/manifest.json", { method: "HEAD", cache: "no-store", signal });
    if ((await asking.catch(() => null))?.ok) return location.replace(address);
    select.value = LANGUAGE;
    setText(problem, t("Changing the language needs a connection."));
  };
  const select = h("select", { onchange, "aria-label": t("Language") }, options);
  return links.length > 0 && [h("label", "field", t("Language"), select), problem];
}

export function openSettings() {
  openDialog(
    t("Settings"),
    group(
      // Translators: a heading in the settings, over the language, large print and so on.
      t("Reading"),
      languageChooser(),
      toggle("largePrint", t("Large print")),
      toggle("fourColour", t("Four-colour deck")),
    ),
    group(
      // Translators: a heading in the settings.
      t("Appearance"),
      chooser(t("Theme"), THEMES, settings.theme, (theme) => changeSettings({ theme })),
      // Translators: the cloth on the card table.
      swatches("felt", t("Felt"), FELTS, (felt) => h("span", { class: "felt", "data-felt": felt })),
      // Translators: the design on the back of the cards.
      swatches("cardBack", t("Card back"), BACKS, (back) =>
        h("span", { class: "card loose down", "data-back": back }),
      ),
    ),
    group(
      t("Moving cards"),
      toggle("tapToPlace", t("Tap a card, then where it goes")),
      toggle("autoplay", t("Play safe cards automatically")),
      // Translators: the hand that one taps with, left or right.
      chooser(t("Playing hand"), HANDS, settings.hand, (hand) => changeSettings({ hand })),
    ),
    group(
      // Translators: a heading in the settings, over the clock, sound and motion.
      t("Peace and quiet"),
      toggle("hideClock", t("Hide the clock")),
      toggle("sound", t("Sound")),
      toggle("muteReactions", t("Mute other players’ reactions")),
      toggle("reducedMotion", t("Reduce motion")),
    ),
  ).classList.add("settings");
}
