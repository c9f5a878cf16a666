import { icon } from "../art/icons.js";
import { byId, h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/notices.js";

/** Takes the cards' place while a game is paused.
 * @param {import("./session.js").Session} session @param {HTMLElement} area
 * @returns {() => boolean} its redrawing, which says whether the game has just been resumed */
export function pauseScreen({ race, pauses }, area) {
  // Translators: a button that goes on with a paused game.
  const resume = button([icon("play"), t("Resume")], () => pauses.toggle(), "primary");
  const costsRecord = policyOf(race).bestTimes && !race.rehearsal;
  const screen = h(
    "div",
    "pause-screen",
    h("h2", "", t("Paused")),
    resume,
    costsRecord && h("p", "small", t("A game with a pause sets no best time.")),
  );
  /** @type {Element | null} */
  let focused = null;
  return () => {
    const { paused } = pauses;
    if (paused === area.contains(screen)) return false;
    area.classList.toggle("paused", paused);
    if (paused) {
      focused = document.activeElement;
      area.append(screen);
      byId("announcer").replaceChildren(); // Its last lines name cards.
      announce(t("Paused"));
      resume.focus();
    } else {
      screen.remove();
      if (focused instanceof HTMLElement) focused.focus();
    }
    return !paused;
  };
}
