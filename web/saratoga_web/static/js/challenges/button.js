// The ways to challenge someone: a button, and the menu of a person in a table.

import { blockButton } from "../account/block-button.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { reportForm } from "../report/button.js";
import { GAMES } from "../rules/games.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { favouriteGame, gameChooser, rememberGame } from "../ui/game-choice.js";
import { nameOf, namesAreGenerated } from "../ui/names.js";
import { enter } from "../ui/new-race.js";

/** A seat, a profile or a table's row. @typedef {Named & {id?: string, player?: string}} Person */

const HOW = t("You get the same cards. Race live, or play now and they answer within a week.");

/** @param {Person} person */
const idOf = ({ id, player }) => player ?? id ?? "";

/** Not oneself, a bot, or a deleted account, which has no tag. @param {Person} person */
const isSomeoneElse = (person) =>
  Boolean(person.tag) && !person.bot && idOf(person) !== identity()?.id;

/** Sends a challenge and goes to it. @param {Person} person @param {string} game */
export function challenge(person, game, generatedNames = namesAreGenerated()) {
  const body = { player: idOf(person), game, generated_names: generatedNames };
  return enter("/api/challenges", body, { ready: true });
}

/** A choice of game, and the button that sends it. @param {Person} person */
export function challengeForm(person, game = favouriteGame().id, generated = namesAreGenerated()) {
  return [
    gameChooser(t("Game"), game, (id) => {
      game = id;
      rememberGame(GAMES[id]);
    }),
    // Translators: a verb, on the button that challenges another player to a race.
    button(t("Challenge"), () => challenge(person, game, generated), "primary"),
    h("p", "muted small", HOW),
  ];
}

/** Null for someone who cannot be challenged.
 * @param {Person} person @param {string} [game] @param {boolean} [generatedNames] */
export function challengeButton(person, game, generatedNames) {
  if (!isSomeoneElse(person)) return null;
  const open = () => openDialog(nameOf(person), challengeForm(person, game, generatedNames));
  return button(t("Challenge"), open, "small", {
    "aria-label": t("Challenge {name}", { name: person.name }),
  });
}

/**
 * For a row of a table: one icon that leads to all that can be done about a person.
 * @param {Person} person
 * @param {{game?: string, race?: string}} [about] the game to offer first, and the race to report
 */
export function personMenu(person, { game, race } = {}) {
  if (!isSomeoneElse(person)) return null;
  const open = () =>
    openDialog(
      nameOf(person),
      challengeForm(person, game),
      h("div", "actions", blockButton(person)),
      h("h3", "ruled", t("Report")),
      reportForm({ player: idOf(person), race }),
    );
  const look = { class: "button quiet square report" };
  return iconButton(
    "more",
    t("Challenge, block or report {name}", { name: person.name }),
    open,
    look,
  );
}
