// A league's table, and how one player's total is made up.
import { h } from "../lib/dom.js";
import { longDay, ordinal, plural } from "../lib/format.js";
import { button, dataTable, link } from "../ui/controls.js";
import { openDialog, placeholder } from "../ui/dialog.js";
import { badge, nameOf, profileLink, verbatim } from "../ui/names.js";

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page @param {League} league */
export function ownPlace(page, league) {
  const { you } = league;
  if (!you) return false;
  const words = league.over
    ? `You finished ${ordinal(you.rank)}.`
    : `You are ${ordinal(you.rank)}.`;
  const explain = button("Your points", () => openResults(page, league, you), "small");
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
    const points = button(row.points.toLocaleString("en"), explain, "plain league-points", {
      title: "How these points add up",
    });
    return {
      cells: [row.rank, profileLink(row, shown), row.played, points],
      mine: row.player === you?.player,
    };
  });
  return dataTable(
    "League",
    [
      ["#", "rank"],
      ["Player", "grow"],
      ["Played", "number"],
      ["Points", "number"],
    ],
    rows,
  );
}

/** @param {ClubPage} page @param {League} league @param {LeagueRow} row */
function openResults(page, league, row) {
  const content = page.read(`/leagues/${league.id}/players/${row.player}`).then(resultsList);
  openDialog(nameOf(row, league.standings), placeholder(content, "Adding up…"));
}

/** Newest first. @param {LeagueResults} answer */
function resultsList({ points: total, results }) {
  const rows = results.reverse().map(({ tournament, name, day, points, counted }) => {
    const dropped = points !== null && !counted;
    const what = [link(verbatim(name), `/t/${tournament}`), h("span", "detail", longDay(day))];
    const figure =
      points === null
        ? h("span", "muted", "did not play")
        : h(dropped ? "s" : "strong", "", points.toLocaleString("en"));
    return h("li", "", h("span", "grow", what), dropped && badge("dropped"), figure);
  });
  const counted = results.filter((result) => result.counted).length;
  const played = results.filter((result) => result.points !== null).length;
  const sum =
    counted < played
      ? `${plural(total, "point")} from the best ${counted} of ${played} tournaments played.`
      : `${plural(total, "point")} from ${plural(played, "tournament")}.`;
  return [h("p", "", sum), h("ul", { class: "rows", "aria-label": "Tournaments" }, rows)];
}
