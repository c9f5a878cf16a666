import { device } from "../lib/storage.js";

const DEFAULTS = {
  theme: "system",
  hand: "auto",
  fourColour: false,
  sound: false,
  alertSound: false,
  alertNotification: false,
  reducedMotion: false,
  autoplay: false,
  muteReactions: false,
  hideClock: false,
  largePrint: false,
  tapToPlace: false,
  cardBack: "lattice",
  felt: "green",
};

/** The window gets a `settingschange` event whenever these change, in this tab or another.
 * @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...device.get("settings") };

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersStillness.addEventListener("change", applySettings);
prefersDark.addEventListener("change", applySettings);
addEventListener("storage", ({ key }) => {
  if (key === "saratoga.settings") takeUpStored();
});

export function motionAllowed() {
  return !settings.reducedMotion && !prefersStillness.matches;
}

/** The side for the piles that are tapped most, or null to lay the table out as the books do. */
export function thumbSide() {
  if (settings.hand === "left" || settings.hand === "right") return settings.hand;
  return matchMedia("(pointer: coarse)").matches ? "right" : null;
}

export function applySettings() {
  const root = document.documentElement;
  const dark = settings.theme === "system" ? prefersDark.matches : settings.theme === "dark";
  root.dataset.scheme = dark ? "dark" : "light";
  root.classList.toggle("four-colour", settings.fourColour);
  root.classList.toggle("large-print", settings.largePrint);
  root.classList.toggle("still", !motionAllowed());
  root.dataset.felt = settings.felt;
  root.dataset.back = settings.cardBack;
  const rail = getComputedStyle(root).getPropertyValue("--rail").trim();
  document.querySelector("[name=theme-color]")?.setAttribute("content", rail);
}

/** @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  // Merged with what is stored, which another tab may have changed while this one slept.
  device.set("settings", { ...device.get("settings"), ...change });
  takeUpStored();
}

function takeUpStored() {
  Object.assign(settings, DEFAULTS, device.get("settings"));
  applySettings();
  dispatchEvent(new Event("settingschange"));
}
