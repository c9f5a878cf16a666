import { t } from "../lib/words.js";
import { giveUpGame, unfinishedGames } from "../offline/unfinished.js";
import { GAMES } from "../rules/games.js";
import { iconButton, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { tallyWords } from "../ui/tally-words.js";
import { gameRow } from "./activity.js";

/** The games that can be played on with no server.
 * @param {boolean} withCopies of the server's own practice games @param {() => void} onChange */
export function deviceRows(withCopies, onChange) {
  const games = unfinishedGames().filter(({ onDevice }) => onDevice || withCopies);
  return games.map(({ id, game, home, path, onDevice }) => {
    const { title, goal } = GAMES[game];
    const dismiss = async () => {
      const cost = t("Your game ends here.");
      if (await confirmed(t("Give up this game?"), cost, t("Resign"), "danger")) giveUpGame(id);
      onChange();
    };
    return gameRow(
      id,
      game,
      `${onDevice ? t("Offline practice") : t("Practice")} · ${tallyWords({ game }).brief(home, goal)}`,
      linkButton(t("Continue"), path, "small primary"),
      onDevice && iconButton("close", t("Dismiss {game}", { game: title }), dismiss),
    );
  });
}
