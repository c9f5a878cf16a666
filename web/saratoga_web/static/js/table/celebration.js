import { motionAllowed } from "../ui/settings.js";
import { transformTo } from "./board-view.js";
import { playSound } from "./sound.js";

const AFTER_CASCADE_MS = 900;
const FLIGHT_MS = 2600;

/** @param {{x: number, y: number, scale: number}} place @param {number} angle about its centre */
const turnedAt = (place, angle) => ({
  transform: `${transformTo(place)} translate(50%, 50%) rotate(${angle}rad) translate(-50%, -50%)`,
});

/** The cards rise, wheel once round the table in a ring, and return.
 * @param {import("./board-view.js").BoardView} view */
export function celebrate(view) {
  playSound("win");
  if (!motionAllowed()) return;
  const { spots, cardWidth, cardHeight } = view.layout;
  const centreX = (view.element.clientWidth - cardWidth) / 2;
  const centreY = (view.element.clientHeight - cardHeight) / 2;
  const radiusX = Math.min(centreX * 0.95, centreY * 2.2);
  [...spots].forEach(([card, spot], order) => {
    const ring = Array.from({ length: 17 }, (_, step) => {
      const angle = 2 * Math.PI * (order / spots.size + step / 32);
      const x = centreX + radiusX * Math.sin(angle);
      const y = centreY - centreY * 0.9 * Math.cos(angle);
      return { ...turnedAt({ x, y, scale: 1 }, angle), opacity: 1, offset: 0.18 + step * 0.04 };
    });
    const frames = [turnedAt(spot, 0), ...ring, turnedAt(spot, 2 * Math.PI)];
    const timing = { duration: FLIGHT_MS, delay: AFTER_CASCADE_MS, easing: "ease-in-out" };
    view.nodeOf(card).animate(frames, timing);
  });
}
