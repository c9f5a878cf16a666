// What a ladder race did to its player's level.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { className, classOf, levelTrack, TOP } from "./levels.js";

/** @param {Race} race */
export function levelMove({ rung, interrupted }) {
  if (!rung?.after) return null;
  const { level, after } = rung;
  const news = h("p", "level-news", interrupted ? t("Your level stays.") : inWords(level, after));
  return h(
    "div",
    after > level ? "level-move climbed" : "level-move",
    news,
    levelTrack(after, level),
  );
}

/** @param {number} before @param {number} after */
function inWords(before, after) {
  if (after === before) return after === TOP ? t("You stay at the top.") : t("The only way is up.");
  const [count, title] = [Math.abs(after - before), className(after)];
  if (after < before) {
    return t("▼ Down {count, plural, one {# level} other {# levels}}. Opponents get easier.", {
      count,
    });
  }
  if (classOf(after) === classOf(before)) {
    return t("▲ Up {count, plural, one {# level} other {# levels}}!", { count });
  }
  // Translators: title is such as Champion. "Your new title: {title}!" will do.
  return t("▲ Up {count, plural, one {# level} other {# levels}}. You are a {title}!", {
    count,
    title,
  });
}
