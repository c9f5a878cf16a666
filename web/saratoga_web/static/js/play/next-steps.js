import { h } from "../lib/dom.js";
import { publicUrl } from "../net/api.js";
import { actions, button, link, linkButton } from "../ui/controls.js";
import { shareResult } from "../ui/daily.js";
import { enter } from "../ui/new-race.js";
import { isPractice, isReplayable } from "../ui/race-words.js";
import { copy } from "../ui/share.js";

/** @param {Race} race */
export const playAgain = (race) => enter(`/api/races/${race.id}/retry`);

/** @param {Race} race */
export const raceOnDeal = ({ game, deal }) => enter("/api/races", { game, deal });

/** @param {Race} race */
export function copyDealLink({ game, deal }) {
  return copy(publicUrl(`/play/${game}/${deal}`), "Link copied. It opens these same cards.");
}

/** What someone may want to do after a race.
 * @param {Race} race @param {Player | undefined} me @param {Leaderboard | null} board */
export function nextSteps(race, me, board) {
  return [
    me && race.rematch && h("p", { class: "centred", role: "status" }, "A rematch is on offer."),
    actions(me ? playersSteps(race, me, board) : visitorsSteps(race)),
    h("div", "minor-actions", isReplayable(race) && lookingBack(race, me), link("Home", "/")),
  ];
}

/** @param {Race} race @param {Player} me @param {Leaderboard | null} board */
function playersSteps(race, me, board) {
  const { id, game, day } = race;
  const won = me.status === "won";
  if (day) {
    return [
      !won && button("Try again, unranked", () => playAgain(race), "primary"),
      race.kind === "daily" &&
        // The rank marks it as changed, so that it replaces a button made before that was known.
        button("Copy my result", () => shareResult(race, me, board), won ? "primary" : "", {
          "data-rank": board?.you?.rank ?? null,
        }),
      linkButton("Leaderboard", `/leaderboard/${game}/${day}`),
    ];
  }
  if (isPractice(race)) {
    return [
      linkButton("New deal", `/play/${game}`, "primary"),
      button("Restart this deal", () => playAgain(race)),
    ];
  }
  if (race.state !== "over") return linkButton("Watch the rest", `/watch/${id}`, "primary");
  const rematch = () => enter(`/api/races/${id}/rematch`, undefined, { ready: true });
  return [
    button(race.rematch ? "Join the rematch" : "Rematch", rematch, "primary"),
    race.kind === "match" && linkButton("New opponent", `/match/${game}`),
  ];
}

/** @param {Race} race */
function visitorsSteps({ game, deal, rematch }) {
  return [
    rematch && linkButton("Go to the next round", `/r/${rematch}`, "primary"),
    deal === null
      ? linkButton("Play today’s deal", `/daily/${game}`, "primary")
      : linkButton("Play this deal", `/play/${game}/${deal}`, rematch ? "" : "primary"),
  ];
}

/** @param {Race} race @param {Player} [me] */
function lookingBack(race, me) {
  const challenge = () => {
    const url = publicUrl(`/ghost/${race.id}/${me?.id}`);
    return copy(url, "Link copied. Whoever opens it races your recorded game.");
  };
  const feat = me?.status === "won" ? "time" : "score";
  return [
    me && me.move_count > 0 && button(`Copy a “beat my ${feat}” link`, challenge, "plain"),
    link("Replay", `/replay/${race.id}`),
    race.verdict !== "lost" && link("Watch the solver", `/solution/${race.id}`),
    button("Race a friend on this deal", () => raceOnDeal(race), "plain"),
  ];
}
