import { settingsFields } from "../club/settings.js";
import { ownZone } from "../club/zones.js";
import { yourClubs } from "../home/clubs.js";
import { h, setText } from "../lib/dom.js";
import { asPlayer } from "../net/api.js";
import { explain } from "../net/http.js";
import { actions, panel } from "../ui/controls.js";
import { favouriteGame } from "../ui/game-choice.js";
import { playingAs } from "../ui/names.js";
import { showPage } from "../ui/page.js";

const PERKS = [
  ["A deal of its own", " every day, with one attempt each, until the club’s own midnight."],
  ["A season", " of those deals every month, and a list of its champions."],
  ["Tournaments", ", once or every week, with the results kept for good."],
  ["Leagues", " that add up a term’s tournaments."],
  ["Members only", ": up to 1,000, by an invite link that you can replace."],
];

export function showClubs() {
  const time_zone = ownZone();
  const { fields, read } = settingsFields({
    name: "",
    game: favouriteGame().id,
    time_zone,
    generated_names: false,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", "Start the club");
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
  const perks = PERKS.map(([lead, rest]) => h("li", "", h("strong", "", lead), rest));
  const pitch = "One permanent link for your friends, family or colleagues. No sign-up.";
  showPage(
    "Clubs",
    h("header", "page-head", h("h1", "", "Clubs"), h("p", "", pitch)),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        yourClubs({ offer: false }).element,
        panel("Start a club", form, playingAs()),
      ),
      panel("What a club has", h("ul", "terms", perks)),
    ),
  );
}
