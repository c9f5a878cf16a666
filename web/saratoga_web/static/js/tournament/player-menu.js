// What an organiser can do about one player.

import { blockButton } from "../account/block-button.js";
import { challengeButton } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { openReport } from "../report/button.js";
import { button, iconButton } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { countedRounds, openCorrection } from "./amend.js";
import { ofLosing } from "./consequences.js";
import { ask } from "./organiser.js";
import { teamChoices } from "./teams.js";

/** @param {import("./feed.js").Feed} feed @param {Tournament} tournament
 * @param {TournamentRow} row @param {string} game the one to offer in a challenge */
export function playerMenu(feed, tournament, row, game) {
  const { id, club, organisers, state, teams, round } = tournament;
  const route = `/api/tournaments/${id}/players/${row.player}`;
  const promote = async () => {
    await ask(tournament, "organisers", { player: row.player });
    closeDialogs();
  };
  const remove = async () => {
    const warning = ofLosing(feed.tournament ?? tournament, row);
    const consequence = `${t("They leave the table, and cannot join this tournament again.")} ${warning}`;
    if (
      !(await confirmed(
        rich("Remove {name}?", { name: nameOf(row) }),
        consequence,
        t("Remove"),
        "danger",
      ))
    )
      return;
    await asPlayer("DELETE", route);
  };
  const openMove = () =>
    openDialog(
      rich("Move {name} to…", { name: nameOf(row) }),
      teamChoices(feed.tournament ?? tournament, row.team, async (team) => {
        await asPlayer("PATCH", route, { team });
        closeDialogs();
      }),
      round > 0 &&
        h("p", "muted small", t("Rounds that have been scored stay with their old team.")),
    );
  const open = () => {
    const [over, other] = [state === "over", row.player !== feed.you?.player];
    const mayPromote = !over && !club && !organisers.some((each) => each.id === row.player);
    const choices = [
      countedRounds(tournament).length > 0 &&
        button(t("Correct points"), () => openCorrection(tournament, row)),
      !over && teams && button(t("Move to another team"), openMove),
      mayPromote && button(t("Make an organiser"), promote),
      over && other && [challengeButton(row, game), blockButton(row)],
      other && button(t("Report"), () => openReport({ player: row.player }, row.name)),
      !over && button(t("Remove from the tournament"), remove, "danger"),
    ];
    openDialog(nameOf(row), h("div", "menu", choices));
  };
  return iconButton("more", t("Manage {name}", { name: `${row.name} #${row.tag}` }), open);
}
