// A colour and a face for each player, drawn from their id.
import { oval } from "../art/glyphs.js";
import { svg } from "../lib/dom.js";

/** @typedef {Named & {id?: string, player?: string}} Someone */

// As many as `.colour-N` in controls.css.
const COLOURS = 12;
const HATS = [
  "M9 12L8 4L13 8L16 3L19 8L24 4L23 12Z",
  "M6 12V10H10V3H22V10H26V12Z",
  "M8 12C8 2 23 2 23 10H29V12Z",
  "M5 12C8 2 24 2 27 12C22 11 19 9 17 7C14 10 10 12 5 12Z",
  `M9 12L16 4L23 12Z${oval(16, 4, 2)}`,
  "M6 11L8 3L14 8ZM26 11L24 3L18 8Z",
];
const EYES = [
  "M11.5 16.5v1.5M20.5 16.5v1.5",
  "M9.5 18q2-3 4 0M18.5 18q2-3 4 0",
  "M11.5 16.5v1.5M18.5 17.5h4",
  `${oval(11, 17.5, 2.6)}${oval(21, 17.5, 2.6)}M14 17h4`,
];
const MOUTHS = ["M11.5 23q4.5 4.5 9 0", "M13 24.5h6", "M13 25q5 1 7.5-2", oval(16, 25, 1.4)];
const ROBOT = [
  "M15 10V6H17V10ZM13.5 3H18.5V7H13.5Z",
  "M8 11H24V25H8ZM12.5 15.5v1M19.5 15.5v1M13 21h6",
];

/** @param {Someone} person */
const idOf = ({ player, id, name }) => player ?? id ?? name;

/** @param {Someone} person */
function hashOf(person) {
  let hash = 7;
  for (const letter of idOf(person)) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x5bd1e995);
  return hash >>> 8;
}

/**
 * The class that sets `--seat` to a player's colour. It is the same everywhere, unless someone
 * earlier in `company` has it, so that up to twelve people together all differ.
 * @param {Someone} person @param {Someone[]} [company] in seat order
 */
export function colourOf(person, company = []) {
  const taken = new Set();
  for (const other of company) {
    let colour = hashOf(other) % COLOURS;
    while (taken.has(colour)) colour = (colour + 1) % COLOURS;
    if (idOf(other) === idOf(person)) return `colour-${colour}`;
    taken.add(colour);
    if (taken.size === COLOURS) taken.clear();
  }
  return `colour-${hashOf(person) % COLOURS}`;
}

/** 1.6em across. @param {Someone} person @param {Someone[]} [company] as for `colourOf` */
export function avatar(person, company) {
  let rest = Math.floor(hashOf(person) / COLOURS);
  const [hat, eyes, mouth] = [HATS, EYES, MOUTHS].map((choices) => {
    const choice = choices[rest % choices.length];
    rest = Math.floor(rest / choices.length);
    return choice;
  });
  const [filled, stroked] = person.bot && !person.ghost ? ROBOT : [hat, eyes + mouth];
  return svg(
    "svg",
    { class: `avatar ${colourOf(person, company)}`, viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { d: filled }),
    svg("path", { class: "features", d: stroked }),
  );
}
