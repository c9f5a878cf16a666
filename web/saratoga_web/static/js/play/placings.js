import { personMenu } from "../challenges/button.js";
import { h, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { ratingFigure } from "../progress/newcomers.js";
import { avatar } from "../ui/avatar.js";
import { dataTable } from "../ui/controls.js";
import { badge, profileLink } from "../ui/names.js";
import { absence, inOrder, score } from "../ui/race-words.js";
import { heldLabel } from "./held.js";
import { medalOf } from "./outcome.js";

const PODIUM = 3;

/** A medal on its ribbon. @param {number} place @param {string} face */
export function medal(place, face) {
  return svg(
    "svg",
    { class: `medal place-${place}`, viewBox: "0 0 64 72", "aria-hidden": "true" },
    svg("path", { class: "ribbon", d: "M10 0H26L38 26H22Z" }),
    svg("path", { class: "ribbon front", d: "M54 0H38L26 26H42Z" }),
    svg("circle", { cx: 32, cy: 46, r: 25 }),
    svg("circle", { class: "rim", cx: 32, cy: 46, r: 19.5 }),
    svg("text", { x: 32, y: 55 }, face),
  );
}

/** @param {NonNullable<Player["rating"]>} rating */
export function ratingChange({ before, after, provisional, refunded }) {
  const gained = after >= before;
  const change = `${gained ? "+" : "−"}${Math.abs(after - before)}`;
  const shown = h("small", gained ? "gain" : "loss", refunded ? h("s", "", change) : change);
  return [ratingFigure({ rating: refunded ? before : after, provisional }), " ", shown];
}

/** The podium and one's own row, so that a crowd leaves both in view.
 * @param {Race} race @param {Player} [me] */
export function shortList(race, me) {
  const all = inOrder(race.players);
  if (!me || all.length <= PODIUM + 2) return all;
  return all.filter((player, index) => index < PODIUM || player.id === me.id);
}

/** @param {Race} race @param {Player[]} shown @param {Player} [me] */
export function placings(race, shown, me) {
  const { players } = race;
  const rated = players.some((player) => player.rating);
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    [t("Player"), "grow"],
    [t("Result"), "number"],
  ];
  if (rated) columns.push([t("Rating"), "number"]);
  const rows = shown.map((player) => {
    // Translators: a short badge on someone whose game is not over yet.
    const stillIn = player.status === "playing" && t("playing");
    const notes = [absence(player) || stillIn, player.assisted && t("hints"), heldLabel(player)];
    const name = h(
      "span",
      "",
      profileLink(player, players),
      notes.map((note) => note && badge(note)),
    );
    const result = h(
      "span",
      { title: t("{count, plural, one {# move} other {# moves}}", { count: player.move_count }) },
      score(player, race),
    );
    const rating = rated ? [player.rating && ratingChange(player.rating)] : [];
    const earned = medalOf(race, player);
    const place = h("span", earned ? `place place-${earned}` : "place", player.place ?? "–");
    const menu = personMenu(player, { game: race.game, race: race.id });
    const person = h("span", "person", avatar(player, players), name, menu);
    const cells = [place, person, result, ...rating];
    return { cells, mine: player.id === me?.id };
  });
  // Translators: the table of who came first, second and so on.
  return dataTable(t("Places"), columns, rows);
}
