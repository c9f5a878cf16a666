import { h, update } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { Results } from "../play/results.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { homeButton } from "../ui/page.js";
import { mySeat } from "../ui/race-words.js";
import { tallyWords } from "../ui/tally-words.js";
import { callOff } from "./call-off.js";
import { deadline, feat, isUnsettled, neverPlayed, opponentIn, whyUnanswered } from "./words.js";

/** The usual results, or for a challenge that only one has finished, how it stands. */
export class ResultsOrWait {
  element = h("div");
  #wait = h("div", "results stack");
  #results;

  /** @param {import("../play/session.js").Session} [session] */
  constructor(session) {
    this.#results = new Results(session);
  }

  /** @param {Race} race */
  draw(race) {
    const shown = isUnsettled(race) ? this.#wait : this.#results.element;
    if (!this.element.contains(shown)) this.element.replaceChildren(shown);
    if (shown === this.#wait) update(this.#wait, standing(race));
    else this.#results.draw(race);
  }
}

/** @param {Race} race */
function standing(race) {
  const me = mySeat(race);
  const absentee = race.players.find(neverPlayed);
  const first = race.players.find((each) => each.status !== "playing" && !neverPlayed(each));
  const replay = linkButton(t("Replay"), `/replay/${race.id}`, "small");
  const withdraw = button(t("Withdraw"), () => callOff(race), "small");
  return [
    h(
      "header",
      "moment",
      first && h("h2", "headline", feat(race, first)),
      h("p", { role: "status" }, absentee ? whyUnanswered(race, absentee) : outlook(race)),
    ),
    h(
      "div",
      "stack steps",
      me && linkButton(t("Race someone now"), `/match/${race.game}`, "primary main-step"),
      actions(
        absentee && me && linkButton(t("Review"), `/review/${race.id}/${me.id}`, "small"),
        absentee && replay,
        homeButton("small"),
        !absentee && opponentIn(race).offset_ms === null && withdraw,
      ),
    ),
  ];
}

/** @param {Race} race */
function outlook(race) {
  const other = opponentIn(race);
  const name = nameOf(other, race.players);
  const score = tallyWords(race).brief(other.home, race.goal);
  const state =
    other.offset_ms === null
      ? rich("{name} has until {time} to answer, on the same cards.", {
          name,
          time: deadline(race),
        })
      : // Translators: score is such as "12/52 home".
        rich("{name} is playing now: {score}.", { name, score });
  return [state, " ", t("The result will come to your inbox.")];
}
