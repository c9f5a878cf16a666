import { isFoundation } from "../rules/position.js";
import { motionAllowed } from "../ui/settings.js";
import { playSound } from "./sound.js";

const AFTER_CASCADE_MS = 900;
const FLIGHT_MS = 2600;

/** The four suits leave home, wheel once round the table in a ring, and return.
 * @param {import("./board-view.js").BoardView} view */
export function celebrate(view) {
  playSound("win");
  if (!motionAllowed()) return;
  const { spots, cardWidth, cardHeight } = view.layout;
  const centreX = (view.element.clientWidth - cardWidth) / 2;
  const centreY = (view.element.clientHeight - cardHeight) / 2;
  const radiusX = Math.min(centreX * 0.95, centreY * 2.2);
  [...spots]
    .filter(([, spot]) => isFoundation(spot.pile))
    .forEach(([card, spot], order) => {
      const home = { translate: `${spot.x}px ${spot.y}px` };
      const ring = Array.from({ length: 17 }, (_, step) => {
        const angle = 2 * Math.PI * (order / 52 + step / 32);
        const x = centreX + radiusX * Math.sin(angle);
        const y = centreY - centreY * 0.9 * Math.cos(angle);
        return { translate: `${x}px ${y}px`, rotate: `${angle}rad`, offset: 0.18 + step * 0.04 };
      });
      const frames = [{ ...home, rotate: "0turn" }, ...ring, { ...home, rotate: "1turn" }];
      const timing = { duration: FLIGHT_MS, delay: AFTER_CASCADE_MS, easing: "ease-in-out" };
      view.nodeOf(card).animate(frames, timing);
    });
}
