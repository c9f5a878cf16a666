import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { moveNumber, OUTLOOKS, outlookAt } from "./verdict.js";

/**
 * The game from end to end, coloured by whether it could be won. It is also a slider.
 * @param {Review} review
 * @param {import("../watch/recording.js").Recording} recording
 * @param {(depth: number) => void} onPick
 */
export function outlookStrip(review, recording, onPick) {
  /** @type {{outlook: import("./verdict.js").Outlook, from: number, to: number}[]} */
  const stretches = [];
  for (let depth = 0; depth <= review.line.length; depth++) {
    const outlook = outlookAt(review, depth);
    const last = stretches.at(-1);
    if (last?.outlook === outlook) last.to = depth;
    else stretches.push({ outlook, from: depth, to: depth });
  }
  const bands = stretches.map(({ outlook, from, to }) => {
    const band = h("span", outlook);
    band.style.flexGrow = String(to - from + 1);
    return band;
  });
  const legend = stretches.map(({ outlook, from, to }) => {
    const [first, last] = [from, to].map((depth) => moveNumber(recording, depth));
    // Translators: outlook is "Winnable", "Not known" or "Lost", for a stretch of the game.
    const span =
      from === to
        ? t("{outlook}: {first, plural, =0 {the deal} other {move #}}", {
            outlook: OUTLOOKS[outlook],
            first,
          })
        : t("{outlook}: {first, plural, =0 {the deal} other {move #}} to move {last}", {
            outlook: OUTLOOKS[outlook],
            first,
            last,
          });
    return h("li", "", h("span", `swatch ${outlook}`), span);
  });
  const range = { type: "range", min: 0, max: review.line.length, "aria-label": t("Position") };
  /** @type {HTMLInputElement} */
  const slider = h("input", { ...range, oninput: () => onPick(slider.valueAsNumber) });
  const element = h("div", "", h("div", "strip", bands, slider), h("ul", "legend", legend));
  return { element, slider };
}
