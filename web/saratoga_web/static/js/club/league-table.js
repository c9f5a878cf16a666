// A league's table, and how one player's total is made up.

import { h } from "../lib/dom.js";
import { longDay } from "../lib/format.js";
import { number } from "../lib/language.js";
import { t, tc } from "../lib/words.js";
import { button, dataTable, link } from "../ui/controls.js";
import { openDialog, placeholder } from "../ui/dialog.js";
import { badge, nameOf, profileLink, verbatim } from "../ui/names.js";

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page @param {League} league */
export function ownPlace(page, league) {
  const { you } = league;
  if (!you) return false;
  const words = league.over
    ? t("You finished {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}.", {
        place: you.rank,
      })
    : t("You are {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}.", {
        place: you.rank,
      });
  const explain = button(t("Your points"), () => openResults(page, league, you), "small");
  return h("p", "split", h("strong", "grow", words), explain);
}

/** A page of the standings, and the reader's own row if that lies on another.
 * @param {ClubPage} page @param {League} league */
export function leagueTable(page, league) {
  const { standings, you } = league;
  const elsewhere = you && !standings.some((row) => row.player === you.player) ? [you] : [];
  const shown = [...standings, ...elsewhere].sort((a, b) => a.rank - b.rank);
  const rows = shown.map((row) => {
    const explain = () => openResults(page, league, row);
    const points = button(number(row.points), explain, "plain league-points", {
      title: t("How these points add up"),
    });
    return {
      cells: [row.rank, profileLink(row, shown), row.played, points],
      mine: row.player === you?.player,
    };
  });
  return dataTable(
    t("League"),
    [
      ["#", "rank"],
      [t("Player"), "grow"],
      // Translators: a narrow column: how many days or tournaments.
      [t("Played"), "number"],
      [t("Points"), "number"],
    ],
    rows,
  );
}

/** @param {ClubPage} page @param {League} league @param {LeagueRow} row */
function openResults(page, league, row) {
  const content = page.read(`/leagues/${league.id}/players/${row.player}`).then(resultsList);
  openDialog(nameOf(row, league.standings), placeholder(content, t("Adding up…")));
}

/** Newest first. @param {LeagueResults} answer */
function resultsList({ points: total, results }) {
  const rows = results.reverse().map(({ tournament, name, day, points, counted }) => {
    const dropped = points !== null && !counted;
    const what = [link(verbatim(name), `/t/${tournament}`), h("span", "detail", longDay(day))];
    const figure =
      points === null
        ? h("span", "muted", t("did not play"))
        : h(dropped ? "s" : "strong", "", number(points));
    return h(
      "li",
      "",
      h("span", "grow", what),
      dropped && badge(tc("a result that does not count", "dropped")),
      figure,
    );
  });
  const counted = results.filter((result) => result.counted).length;
  const played = results.filter((result) => result.points !== null).length;
  const sum =
    counted < played
      ? t(
          `{total, plural, one {# point} other {# points}} from the best {counted} of
          {played, plural, one {# tournament} other {# tournaments}} played.`,
          { total, counted, played },
        )
      : t(
          `{total, plural, one {# point} other {# points}} from
          {played, plural, one {# tournament} other {# tournaments}}.`,
          { total, played },
        );
  return [h("p", "", sum), h("ul", { class: "rows", "aria-label": t("Tournaments") }, rows)];
}
