import { cardFan } from "../art/face.js";
import { byId, h } from "../lib/dom.js";
import { sleep } from "../lib/timing.js";
import { t, tc } from "../lib/words.js";
import { explain, hasCode } from "../net/http.js";
import { isOffline, whenOnline } from "../net/reach.js";
import { signedOutChoices } from "./account-notices.js";
import { actions, button, linkButton } from "./controls.js";
import { favouriteGame } from "./game-choice.js";

const BETWEEN_RELOADS_MS = 10_000;

/**
 * Replaces the view. `table` and `overlay` do without the masthead.
 * @param {"page" | "table" | "stage" | "overlay"} mode @param {string} title @param {Node} view
 */
export function mount(mode, title, view) {
  document.title = title ? `${title} · Saratoga` : t("Saratoga: solitaire races");
  document.documentElement.dataset.mode = mode;
  byId("view").replaceChildren(view);
  dispatchEvent(new Event("mount"));
}

/** @param {string} title @param {Child[]} children */
export function showPage(title, ...children) {
  mount("page", title, h("div", "page", children));
}

/** One message in the middle of the page. @param {string} title @param {Child[]} children */
export function showNotice(title, ...children) {
  showPage(
    title,
    h("section", "panel notice", cardFan(["JC", "QH", "KS"]), h("h1", "", title), children),
  );
}

/** @param {string} title @param {Child[]} children */
export function showWaiting(title, ...children) {
  const pack = cardFan([null, null, null]);
  pack.classList.add("shuffling");
  showPage(title, h("section", "panel notice", pack, h("h1", "", title), children));
}

export const homeButton = (look = "") => linkButton(tc("the front page", "Home"), "/", look);

/** A notice whose only way on is home. @param {string} title @param {string} text */
export function showDeadEnd(title, text) {
  showNotice(title, h("p", "", text), actions(homeButton("primary")));
}

export function showNotFound() {
  const text = t("There is no page at this address. Part of the link may have been cut off.");
  showDeadEnd(t("Not in this deck"), text);
}

export function showExpired() {
  const text = t(`A lobby closes after half an hour with nobody in it, and a finished race is kept
    only for a while. Ask for a new link, or start a race of your own.`);
  showDeadEnd(t("This race has expired"), text);
}

/** For a page that needs the server, where the service worker has what practice needs. */
export function showOffline() {
  const text =
    t(`This page needs the server, which cannot be reached. It will open by itself as soon
    as it can. Practice, rules and lessons work without a connection.`);
  const practise = linkButton(t("Practise offline"), `/play/${favouriteGame().id}`, "primary");
  showNotice(t("No connection"), h("p", "", text), actions(practise, homeButton()));
  // If the server answers and yet this page does not load, it must not be asked without a pause.
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  sleep(entry?.type === "reload" ? BETWEEN_RELOADS_MS - performance.now() : 0)
    .then(whenOnline)
    .then(() => location.reload());
}

/** @param {unknown} error */
export function showFailure(error) {
  if (hasCode(error, "offline") && isOffline() && navigator.serviceWorker?.controller)
    return showOffline();
  if (hasCode(error, "no_such_race")) return showExpired();
  if (hasCode(error, "not_found")) return showNotFound();
  if (hasCode(error, "signed_out"))
    return showNotice(t("Signed out"), h("p", "", error.message), signedOutChoices());
  const final = hasCode(error, "forbidden", "bad_message", "race_full");
  const again = !final && button(t("Try again"), () => location.reload(), "primary");
  showNotice(
    final ? t("Not available") : t("That didn’t work"),
    h("p", "", explain(error)),
    actions(again, homeButton()),
  );
}
