import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { avatar, colourOf } from "./avatar.js";
import { badge, nameOf } from "./names.js";
import { absence, score } from "./race-words.js";

/** Those with a place first, then whoever is nearest to a win.
 * @template {Runner} T @param {T[]} runners */
export function byProgress(runners) {
  return [...runners].sort(
    (a, b) => (a.place ?? 99) - (b.place ?? 99) || b.percent - a.percent || b.home - a.home,
  );
}

/** @param {Runner & {offset_ms?: number | null}} runner @param {{goal: number}} game */
function standing(runner, game) {
  if (runner.offset_ms === null)
    // Translators: beside a player of a challenge who has yet to play.
    return h("small", "", runner.status === "playing" ? t("plays later") : t("did not play"));
  return [absence(runner) && h("small", "", absence(runner), " "), score(runner, game)];
}

/**
 * Everyone's progress, leaders first.
 * @param {Runner[]} runners in seat order @param {{goal: number}} game
 * @param {{me?: string, extra?: (runner: Runner) => Child}} [options]
 */
export function standings(runners, game, { me, extra } = {}) {
  const rows = byProgress(runners).map((runner) => {
    const look = `${colourOf(runner, runners)} ${runner.id === me ? "mine" : ""}`;
    const bar = {
      max: 100,
      value: runner.percent,
      "aria-label": t("{name}: progress", { name: runner.name }),
    };
    const name = nameOf(runner, runners);
    name.prepend(avatar(runner, runners));
    if (runner.id === me) name.append(badge(t("you")));
    return h(
      "li",
      { class: look, "data-player": runner.id },
      name,
      h("span", "score", standing(runner, game)),
      h("progress", bar),
      extra?.(runner),
    );
  });
  return h("ol", "standings", rows);
}
