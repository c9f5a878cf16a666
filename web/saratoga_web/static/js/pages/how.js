import { questionsOn } from "../guide/advice.js";
import { illustratedRules } from "../guide/rules.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { rulesOf } from "../rules/games.js";
import { actions, linkButton, panel } from "../ui/controls.js";
import { gameTabs } from "../ui/game-choice.js";
import { showPage } from "../ui/page.js";

/** @param {string} gameId */
export function showHow(gameId) {
  const game = rulesOf(gameId);
  const { guide } = game;
  const title = t("How to play {game}", { game: game.title });
  const tips = guide.tips.map((tip) => h("li", "", tip));
  const questions = questionsOn(game).map(([question, answer]) =>
    h("details", "", h("summary", "", question), h("p", "muted", answer)),
  );
  const practise = actions(
    linkButton(t("Learn it in a minute"), `/learn/${gameId}`, "primary"),
    linkButton(t("Try a practice deal"), `/play/${gameId}`),
  );
  showPage(
    title,
    h("header", "page-head", h("h1", "", title), h("p", "", game.blurb)),
    gameTabs(game, (id) => `/how/${id}`),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        panel(t("The rules"), illustratedRules(game), practise),
        panel(t("Questions"), questions),
      ),
      h(
        "div",
        "stack",
        panel(t("Tips"), h("ul", "terms", tips)),
        guide.origins && panel(t("Where it comes from"), h("p", "muted", guide.origins)),
      ),
    ),
  );
}
