// Leaving a match's page. During the countdown that is free, as the server cancels the start. After
// it the player risks a forfeit, and is warned.

import { policyOf } from "../lib/race-kinds.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { confirmed } from "../ui/dialog.js";
import { mayForfeit } from "./forfeit.js";

// This close to the start, the server may notice a disconnect only once the match has begun.
const TOO_LATE_MS = 300;

/** @param {import("./session.js").Session} session
 * @returns {() => void} to call when the race changes */
export function guardMatch(session) {
  const { id } = session.race;
  const { forfeitAfterS } = policyOf(session.race);
  if (forfeitAfterS === null) return () => {};
  let agreed = false;
  const underWay = () =>
    !session.closed && (session.race.state === "countdown" || mayForfeit(session.race, session.me));
  const mustAsk = () =>
    underWay() && !agreed && session.now() >= Number(session.race.starts_at) - TOO_LATE_MS;

  /** A phone's browser may never ask on `beforeunload`, and none says why it asks.
   * @param {MouseEvent} event */
  const followLink = async (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const staysOpen = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || link.target || staysOpen || !underWay()) return;
    // At once, as the next page may take longer to come than the countdown has left.
    if (!mustAsk()) return session.close();
    event.preventDefault();
    const text = session.race.ranked
      ? t(
          `It goes on without you. Unless you are back within
          {seconds, plural, one {# second} other {# seconds}}, you forfeit, which is a rated loss.`,
          { seconds: forfeitAfterS },
        )
      : t(
          `It goes on without you. Unless you are back within
          {seconds, plural, one {# second} other {# seconds}}, you forfeit.`,
          { seconds: forfeitAfterS },
        );
    agreed = await confirmed(t("Leave the match?"), text, t("Leave"), "danger");
    if (agreed) location.assign(link.href);
  };
  document.addEventListener("click", followLink);
  addEventListener("beforeunload", (event) => mustAsk() && event.preventDefault());

  // For the reminder that the site's other pages show.
  let noted = false;
  return () => {
    if (noted === underWay()) return;
    noted = !noted;
    if (noted || device.get("match") === id) device.set("match", noted ? id : null);
  };
}
