import { settingsFields } from "../club/settings.js";
import { ownZone } from "../club/zones.js";
import { yourClubs } from "../home/clubs.js";
import { h, setText } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { explain } from "../net/http.js";
import { actions, panel } from "../ui/controls.js";
import { favouriteGame } from "../ui/game-choice.js";
import { playingAs } from "../ui/names.js";
import { showPage } from "../ui/page.js";

/** @param {Child[]} words */
const b = (words) => h("strong", "", words);
const perks = () => [
  rich(
    "<b>A deal of its own</b> every day, with one attempt each, until the club’s own midnight.",
    { b },
  ),
  rich("<b>A season</b> of those deals every month, and a list of its champions.", { b }),
  rich("<b>Tournaments</b>, once or every week, with the results kept for good.", { b }),
  rich("<b>Leagues</b> that add up a term’s tournaments.", { b }),
  rich("<b>Members only</b>: up to 1,000, by an invite link that you can replace.", { b }),
];

export function showClubs() {
  const time_zone = ownZone();
  const { fields, read } = settingsFields({
    name: "",
    game: favouriteGame().id,
    difficulty: null,
    time_zone,
    generated_names: false,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", t("Start the club"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      location.assign(`/c/${(await asPlayer("POST", "/api/clubs", read())).id}`);
    } catch (error) {
      setText(problem, explain(error));
      send.disabled = false;
    }
  };
  const form = h("form", { onsubmit }, fields, problem, actions(send));
  const items = perks().map((perk) => h("li", "", perk));
  const pitch = t("One permanent link for your friends, family or colleagues. No sign-up.");
  showPage(
    t("Clubs"),
    h("header", "page-head", h("h1", "", t("Clubs")), h("p", "", pitch)),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        yourClubs({ offer: false }).element,
        panel(t("Start a club"), form, playingAs()),
      ),
      panel(t("What a club has"), h("ul", "terms", items)),
    ),
  );
}
