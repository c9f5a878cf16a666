import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { ESTABLISHED_ONLY } from "../progress/day-actions.js";
import {
  establishedOnly,
  establishedQuery,
  LIMITED,
  newcomerNote,
  newcomerSwitch,
  nobodyEstablished,
  PROVISIONAL,
  ratingFigure,
} from "../progress/newcomers.js";
import { nameCell, rankCell, withOwnRow } from "../progress/player-rows.js";
import { GAMES } from "../rules/games.js";
import { dataTable, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";
import { tableActions } from "../ui/table-actions.js";

const HOW = t(`Everyone starts at 1500. Only quick matches count, and beating a stronger player
  counts for more. A forfeit is a loss. Ratings that look equal are ordered by their fractions.`);
const LESS = [
  t("A match counts for less against a newcomer, or someone on your own network or device."),
  LIMITED,
  t("A banned player’s matches count for nobody."),
].join(" ");
const ORDER = t("Provisional ratings are listed after the others.");

/** @param {string} gameId */
export async function showRatings(gameId) {
  const game = GAMES[gameId];
  const listing = h("section", "panel");
  const refresh = async () => {
    const filtered = establishedOnly();
    /** @type {Ratings} */
    const { entries, you } = await read(`/api/ratings/${gameId}?${establishedQuery()}`);
    if (filtered !== establishedOnly()) return;
    const rows = withOwnRow(entries, you);
    const nobody = t("Nobody is rated at {game} yet. One match puts you here.", {
      game: game.title,
    });
    update(
      listing,
      h("h2", "", t("The best at {game}", { game: game.title })),
      (filtered || rows.length > 0) && newcomerSwitch(refresh),
      !entries.length && (filtered ? nobodyEstablished() : h("p", "empty", nobody)),
      rows.length > 0 && table(rows, you, filtered),
      rows.some((row) => !row.established) && newcomerNote(),
      ratingActions(gameId, entries),
    );
  };
  await refresh();
  showPage(
    t("{game} ratings", { game: game.title }),
    h("header", "page-head", h("h1", "", t("Ratings"))),
    gameTabs(game, (id) => `/ratings/${id}`),
    h(
      "div",
      "columns",
      listing,
      panel(
        t("How ratings work"),
        [HOW, `${PROVISIONAL} ${ORDER}`, LESS].map((text) => h("p", "muted", text)),
        linkButton(t("Play a quick match"), `/match/${gameId}`, "primary"),
      ),
    ),
  );
}

/** @param {string} game @param {RatingEntry[]} rows */
function ratingActions(game, rows) {
  const figure = (/** @type {RatingEntry} */ row) => `${row.rating}${row.provisional ? "?" : ""}`;
  return tableActions({
    title: t("Top ratings, {game}", { game: GAMES[game].title }),
    rows,
    columns: [
      [t("Matches"), (row) => row.matches],
      [t("Rating"), figure],
    ],
    result: figure,
    notes: [
      rows.some((row) => row.provisional) && t("A rating marked ? is provisional."),
      establishedOnly() && ESTABLISHED_ONLY,
    ],
    csv: `/api/ratings/${game}?${establishedQuery()}&format=csv`,
  });
}

/** @param {RatingEntry[]} rows @param {RatingEntry | null} you @param {boolean} filtered */
function table(rows, you, filtered) {
  return dataTable(
    t("Ratings"),
    [
      ["#", "rank"],
      [t("Player"), "grow"],
      [t("Rating"), "number"],
      [t("Matches"), "number"],
    ],
    rows.map((row) => ({
      cells: [
        rankCell(row, filtered),
        nameCell(row),
        h("strong", "", ratingFigure(row)),
        row.matches,
      ],
      mine: row.player === you?.player,
    })),
  );
}
