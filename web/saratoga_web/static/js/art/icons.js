import { svg } from "../lib/dom.js";
import { oval } from "./glyphs.js";

const SPEECH =
  "M7 4.5H17a4 4 0 0 1 4 4V13a4 4 0 0 1-4 4H16V20.5L11.5 17H7a4 4 0 0 1-4-4V8.5a4 4 0 0 1 4-4Z";
const ICONS = {
  undo: "M8 5L3.5 9.5L8 14M4 9.5H14.5a5 5 0 0 1 0 10H10",
  hint: "M9.5 21H14.5M9 17.5C9 14.5 5.8 13.5 5.8 9.3a6.2 6.2 0 0 1 12.4 0C18.2 13.5 15 14.5 15 17.5Z",
  flag: "M5.5 21V4C10 1.5 13 7 19 4V13.5C13 16.5 10 11 5.5 13.5",
  more: oval(5, 12, 1) + oval(12, 12, 1) + oval(19, 12, 1),
  settings: `M3 7H12M18 7H21M3 17H6M12 17H21${oval(15, 7, 3)}${oval(9, 17, 3)}`,
  bolt: "M13.5 2.5L5 13.5H11.5L10.5 21.5L19 10.5H12.5Z",
  friends: `${oval(9, 8, 3.5)}M2.5 20C3 12.5 15 12.5 15.5 20M16 5C19.5 5.5 19.5 10.5 16 11M18.5 14.5Q21.3 16 21.5 20`,
  calendar: "M4 5.5H20V20.5H4ZM4 10H20M8 3V7M16 3V7M9 15L11.2 17.2L15 13.2",
  cards: "M10 3.5H20V18H10ZM7 6.5L3 7.8L7.2 21L12 19.8",
  pencil: "M4 20L5 15.5L16.5 4L20 7.5L8.5 19ZM14 6.5L17.5 10",
  trophy:
    "M7 4H17V9.5a5 5 0 0 1-10 0ZM7 6H3.5Q3.5 11 7.5 11.5M17 6H20.5Q20.5 11 16.5 11.5M12 14.5V20M8 20H16",
  chart: "M3.5 17L9 11L13 14.5L20.5 6.5M15.5 6.5H20.5V11.5",
  help: `${oval(12, 12, 9)}M9.3 9.6C9.5 6.3 14.7 6.3 14.7 9.6C14.7 11.6 12 11.6 12 13.7M12 16.8v.1`,
  alert: "M12 3.5L21.5 20H2.5ZM12 10V14M12 17v.1",
  person: `${oval(12, 8, 4)}M4.5 20.5C5 12.5 19 12.5 19.5 20.5`,
  bell: "M4.5 17.5C6.5 15.5 6.3 13 6.3 9.7a5.7 5.7 0 0 1 11.4 0C17.7 13 17.5 15.5 19.5 17.5ZM10 20.5Q12 22 14 20.5",
  speech: SPEECH,
  hush: `${SPEECH}M3 21.5L21.5 2.5`,
  check: "M5 12.5L10 17.5L19 7",
  close: "M6 6L18 18M18 6L6 18",
  play: "M7.5 4.5L19 12L7.5 19.5Z",
  pause: "M8 5V19M16 5V19",
  back: "M15 5L8 12L15 19",
  forward: "M9 5L16 12L9 19",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const look = ["back", "forward", "undo"].includes(name) ? "icon mirrored" : "icon";
  const attributes = { class: look, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
