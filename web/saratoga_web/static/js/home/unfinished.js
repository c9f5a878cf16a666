import { h, update } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { asPlayer, fetchProfile } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { button, iconButton, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { mySeat, raceKind } from "../ui/race-words.js";
import { gameRow } from "./activity.js";

const SHOWN_AT_FIRST = 3;

/** A queue, a start page and a bot that has yet to start hold nothing to go back to.
 * @param {Race} race */
function isWorthContinuing(race) {
  if (race.state !== "waiting") return true;
  const onlyBots = race.players.filter((player) => player.bot).length === race.seats - 1;
  return policyOf(race).waitingRoom === "lobby" && !onlyBots;
}

/** The visitor's games in progress. It fills itself in, and is empty while there are none. */
export function unfinishedGames() {
  const element = h("section", "panel");
  /** @type {Race[]} */
  let races = [];
  let shown = SHOWN_AT_FIRST;
  const showAll = () => {
    shown = Infinity;
    draw();
  };
  /** @param {Race} race */
  const dismiss = async (race) => {
    const { resignCost, offersNewDeal } = policyOf(race);
    const costless = race.state === "waiting" || (offersNewDeal && !mySeat(race)?.move_count);
    if (!costless && !(await confirmed("Give up this game?", resignCost, "Resign", "danger")))
      return;
    await asPlayer("POST", `/api/races/${race.id}/resign`);
    races = races.filter(({ id }) => id !== race.id);
    draw();
  };
  /** @param {Race} race */
  const row = (race) =>
    gameRow(
      race.id,
      race.game,
      `${raceKind(race)} · ${progress(race)}`,
      linkButton("Continue", `/r/${race.id}`, "small primary"),
      iconButton("close", `Dismiss ${GAMES[race.game].title}`, () => dismiss(race)),
    );
  const draw = () =>
    update(
      element,
      races.length > 0 && [
        h("h2", "", "Your games"),
        h(
          "ul",
          { class: "rows", "aria-label": "Unfinished games" },
          races.slice(0, shown).map(row),
        ),
        races.length > shown && button(`Show all ${races.length}`, showAll, "plain"),
      ],
    );
  fetchProfile().then(
    (profile) => {
      races = profile?.unfinished.filter(isWorthContinuing) ?? [];
      draw();
    },
    () => {}, // The panel beside this one says that the server cannot be reached.
  );
  return element;
}

/** @param {Race} race */
function progress(race) {
  const me = mySeat(race);
  if (race.state === "waiting") return "in the lobby";
  return me?.move_count ? `${me.home}/52 home` : "no moves yet";
}
