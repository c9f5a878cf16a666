import { h } from "../lib/dom.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { dataTable, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { profileLink } from "../ui/names.js";
import { showPage } from "../ui/page.js";

const HOW = `Everyone starts at 1500. Only quick matches count, and beating a stronger player
  counts for more. A forfeit is a loss. Ratings that look equal are ordered by their fractions.`;

/** @param {string} gameId */
export async function showRatings(gameId) {
  const game = GAMES[gameId];
  /** @type {{entries: RatingEntry[], you: RatingEntry | null}} */
  const { entries, you } = await read(`/api/ratings/${gameId}`);
  const below = you && !entries.some((entry) => entry.player === you.player) ? [you] : [];
  const table = dataTable(
    "Ratings",
    [
      ["#", "rank"],
      ["Player", "grow"],
      ["Rating", "number"],
      ["Matches", "number"],
    ],
    [...entries, ...below].map((entry) => ({
      cells: [entry.rank, profileLink(entry), h("strong", "", entry.rating), entry.matches],
      mine: entry.player === you?.player,
    })),
  );
  const empty = h("p", "empty", `Nobody is rated at ${game.title} yet. One match puts you here.`);
  showPage(
    `${game.title} ratings`,
    h("header", "page-head", h("h1", "", "Ratings")),
    gameTabs(game, (id) => `/ratings/${id}`),
    h(
      "div",
      "columns",
      panel(`The best at ${game.title}`, entries.length ? table : empty),
      panel(
        "How ratings work",
        h("p", "muted", HOW),
        linkButton("Play a quick match", `/match/${gameId}`, "primary"),
      ),
    ),
  );
}
