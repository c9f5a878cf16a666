import { device } from "../lib/storage.js";

const DEFAULTS = {
  theme: "system",
  fourColour: false,
  sound: false,
  reducedMotion: false,
  autoplay: false,
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...device.get("settings") };

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
prefersStillness.addEventListener("change", () => applySettings());

export function motionAllowed() {
  return !settings.reducedMotion && !prefersStillness.matches;
}

export function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme;
  root.classList.toggle("four-colour", settings.fourColour);
  root.classList.toggle("still", !motionAllowed());
}

/** @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  device.set("settings", Object.assign(settings, change));
  applySettings();
}
