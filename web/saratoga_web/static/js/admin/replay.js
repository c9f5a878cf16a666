// A game as evidence: the site's replay viewer, even while the deal is secret from others.
import { h } from "../lib/dom.js";
import { hasCode } from "../net/http.js";
import { rulesOf } from "../rules/games.js";
import { actions, linkButton } from "../ui/controls.js";
import { showNotice } from "../ui/page.js";
import { Recording } from "../watch/recording.js";
import { ReplayViewer } from "../watch/replay-viewer.js";
import { act, admin, rulings } from "./acts.js";

const backToQueue = () => linkButton("Back to the queue", "/admin");

/** @param {string} id */
export async function showEvidenceReplay(id) {
  /** @type {Evidence} */
  const { races, yours } = await admin(`evidence/${id}`);
  const [file] = races;
  /** @type {EvidenceReplay} */
  let replay;
  try {
    replay = await admin(`races/${id}/replay`);
  } catch (error) {
    if (!hasCode(error, "forbidden")) throw error;
    return showSecret(file, error.message);
  }
  const { race, players } = replay;
  const rules = rulesOf(race.game);
  const recordings = race.players.flatMap((runner) => {
    const game = players.find((each) => each.id === runner.id);
    return game ? new Recording(rules, race, runner, game.log, game.percents) : [];
  });
  /** @param {Runner} followed */
  const links = (followed) => {
    const result = file.results.find((each) => each.id === followed.id);
    const mayRule = result && !(yours && race.players.length <= 2);
    return [mayRule && rulings(file, result, () => location.assign("/admin")), backToQueue()];
  };
  new ReplayViewer(race, rules, "Evidence", recordings, links, { bare: true });
}

/** @param {RaceFile} file @param {string} why */
function showSecret({ id, open_day }, why) {
  const effect =
    "You can then see every game on this deal, but cannot play it until its day closes.";
  const waive = () =>
    act("Give up my attempt", `races/${id}/waive`, "Given up.", () => location.reload(), {
      effect,
    });
  showNotice(
    "These cards are secret",
    h("p", "", why),
    actions(open_day && waive(), backToQueue()),
  );
}
