import { h } from "../lib/dom.js";
import { checkbox, chooser } from "./controls.js";
import { openDialog } from "./dialog.js";
import { changeSettings, settings } from "./settings.js";

const THEMES = { system: "Match this device", light: "Light", dark: "Dark" };
const HANDS = { auto: "Match this device", right: "Right", left: "Left" };
const SWITCHES = /** @type {const} */ ([
  ["autoplay", "Play safe cards automatically"],
  ["fourColour", "Four-colour deck"],
  ["sound", "Sound"],
  ["muteReactions", "Mute other players’ reactions"],
  ["reducedMotion", "Reduce motion"],
]);

export function openSettings() {
  openDialog(
    "Settings",
    h(
      "div",
      "fields",
      chooser("Theme", THEMES, settings.theme, (theme) => changeSettings({ theme })),
      chooser("Playing hand", HANDS, settings.hand, (hand) => changeSettings({ hand })),
      SWITCHES.map(([name, label]) =>
        checkbox(label, settings[name], (on) => changeSettings({ [name]: on })),
      ),
    ),
  );
}
