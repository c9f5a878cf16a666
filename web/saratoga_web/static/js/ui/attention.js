// Calling a player back to a tab that they are not looking at.
import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { playSound } from "../table/sound.js";
import { button } from "./controls.js";
import { toast } from "./notices.js";
import { changeSettings, settings } from "./settings.js";

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const USUAL_ICON = icon.href;
const ALERT_ICON = new URL("icon-alert.svg", USUAL_ICON).href;
const BLOCKED = t(
  "Notifications are blocked. Allow them in your browser’s settings for this site.",
);

/** The alert's title, and the page's own title to restore.
 * @type {{title: string, own: string} | null} */
let call = null;
/** @type {Notification | null} */
let notification = null;
// The page may retitle itself meanwhile, as when a lobby gives way to the table.
const retitling = new MutationObserver(showCall);

document.addEventListener("visibilitychange", () => document.hidden || withdrawCall());
addEventListener("pagehide", withdrawCall);

/** Does nothing in a tab that is in sight, or that is already saying this. @param {string} text */
export function callAttention(text) {
  const title = `● ${text}`;
  if (!document.hidden || call?.title === title) return;
  withdrawCall();
  call = { title, own: document.title };
  icon.href = ALERT_ICON;
  retitling.observe(document.head, { childList: true, subtree: true });
  showCall();
  playSound("call", settings.alertSound);
  if (notifies()) notify(text);
}

/** Cancels the alert, as showing the tab also does. */
export function withdrawCall() {
  if (!call) return;
  showCall();
  retitling.disconnect();
  document.title = call.own;
  icon.href = USUAL_ICON;
  notification?.close();
  call = notification = null;
}

function showCall() {
  if (!call || document.title === call.title) return;
  call.own = document.title;
  document.title = call.title;
  call.title = document.title; // Read back, because the browser collapses a title's spaces.
}

/** Phones notify only through a service worker, and plain http not at all. */
const canNotify = () =>
  isSecureContext && "Notification" in window && !matchMedia("(pointer: coarse)").matches;

const notifies = () =>
  settings.alertNotification && canNotify() && Notification.permission === "granted";

/** @param {string} text */
function notify(text) {
  try {
    notification = new Notification(text, { body: "Saratoga", icon: ALERT_ICON });
    notification.onclick = () => focus();
  } catch {
    // An Android device with a mouse grants the permission, and then refuses.
  }
}

function toggleSound() {
  changeSettings({ alertSound: !settings.alertSound });
  playSound("call", settings.alertSound);
}

async function toggleNotification() {
  if (notifies()) return changeSettings({ alertNotification: false });
  if ((await Notification.requestPermission()) !== "granted") return toast(BLOCKED);
  changeSettings({ alertNotification: true });
}

/** Offers a sound and a notification, where people wait. It redraws itself, so make it once and
 * keep it out of `update`. */
export function attentionOffer() {
  const label = t("If I’m in another tab");
  const element = h("div", { class: "attention-offer", role: "group", "aria-label": label });
  /** @param {string} text @param {() => unknown} toggle @param {boolean} on */
  const choice = (text, toggle, on) => button(text, toggle, "small", { "aria-pressed": `${on}` });
  const draw = () =>
    update(
      element,
      h("span", "muted", t("If I’m in another tab:")),
      choice(t("Play a sound"), toggleSound, settings.alertSound),
      canNotify() && choice(t("Notify me"), toggleNotification, notifies()),
    );
  addEventListener("settingschange", draw);
  draw();
  return element;
}
