// The organiser's controls.
import { h } from "../lib/dom.js";
import { asPlayer, publicUrl } from "../net/api.js";
import { actions, button, iconButton } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog, openForm, placeholder } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { linkField } from "../ui/share.js";
import { isPlaying } from "./feed.js";
import { termsForm } from "./form.js";
import { localTime, ON_TRUST } from "./words.js";

/** @param {Tournament} tournament @param {string} action @param {object} [body] */
export const ask = ({ id }, action, body) =>
  asPlayer("POST", `/api/tournaments/${id}/${action}`, body);

/** @param {Tournament} tournament */
export function organiserPanel(tournament) {
  const { state, paused, round, total, next_game, next_round_at, expires_at } = tournament;
  const waiting = state === "waiting";
  const endRound = async () => {
    const consequence = "Whoever is still playing is placed by their cards home.";
    if (!(await confirmed(`End round ${round} now?`, consequence, "End the round"))) return;
    await ask(tournament, `end-round?round=${round}`);
  };
  const cancel = async () => {
    const consequence = "It ends for everyone, with no winner. This cannot be undone.";
    if (!(await confirmed("Cancel the tournament?", consequence, "End it", "danger"))) return;
    await ask(tournament, "cancel");
  };
  const start = () => ask(tournament, "start");
  const tooFew = waiting && total < 2;
  const mayPause = next_game !== null && (!waiting || next_round_at !== null);
  return h(
    "section",
    "panel urgent",
    h("h2", "", "You organise this"),
    actions(
      isPlaying(tournament)
        ? button(`End round ${round}`, endRound)
        : button(waiting ? "Start now" : `Start round ${round + 1} now`, start, "primary", {
            disabled: tooFew,
          }),
      paused
        ? button("Resume", () => ask(tournament, "resume"))
        : mayPause && button("Pause", () => ask(tournament, "pause")),
      button("Big screen", () => openScreenLinks(tournament)),
    ),
    tooFew && h("p", "muted small", "It can start once two players have joined."),
    paused && isPlaying(tournament) && h("p", "muted small", "It pauses after this round."),
    expires_at && h("p", "muted small", `Left like this, it ends on ${localTime(expires_at)}.`),
    tournament.spectator_delay_s === 0 && h("p", "warning small", ON_TRUST),
    h(
      "div",
      "minor-actions",
      button("Change the settings", () => openSettings(tournament), "plain"),
      button("Cancel the tournament", cancel, "plain"),
    ),
  );
}

/** @param {Tournament} tournament */
function openSettings(tournament) {
  const begun = tournament.state !== "waiting";
  const form = termsForm(tournament, begun);
  const note = begun && h("p", "muted small", "Changes apply from the next round.");
  openForm("Tournament settings", [form.element, note], "Save", async () => {
    await asPlayer("PATCH", `/api/tournaments/${tournament.id}`, form.changes());
    return undefined;
  });
}

/** @param {Tournament} tournament */
function openScreenLinks(tournament) {
  openDialog(
    "The big screen",
    h("p", "", "For a projector. It runs by itself, from the QR code to the podium."),
    placeholder(screenLinks(tournament), "Making the links…"),
  );
}

/** A club's screen needs a key, which can watch this tournament and nothing else.
 * @param {Tournament} tournament */
async function screenLinks({ id, club }) {
  const route = `/api/clubs/${club}/screens/${id}`;
  const key = club ? `#key=${(await asPlayer("POST", route)).token}` : "";
  const withdraw = async () => {
    await asPlayer("DELETE", route);
    closeDialogs();
    toast("The screen’s links no longer work. Open this again for new ones.");
  };
  const attributes = { class: "button primary", href: `/t/${id}/screen${key}`, target: "_blank" };
  return [
    linkField("Screen link", publicUrl(`/t/${id}/screen${key}`)),
    h("p", "", "With no background, for a stream:"),
    linkField("Transparent screen link", publicUrl(`/t/${id}/screen?transparent${key}`)),
    actions(h("a", attributes, "Open the screen"), club && button("Withdraw the links", withdraw)),
  ];
}

/** @param {Tournament} tournament @param {TournamentRow} row */
export function playerMenu(tournament, row) {
  const { id, club, organisers } = tournament;
  const promote = async () => {
    await ask(tournament, "organisers", { player: row.player });
    closeDialogs();
  };
  const remove = async () => {
    const consequence = "They leave the table, and cannot join this tournament again.";
    if (!(await confirmed(["Remove ", nameOf(row), "?"], consequence, "Remove", "danger"))) return;
    await asPlayer("DELETE", `/api/tournaments/${id}/players/${row.player}`);
  };
  const mayPromote = !club && !organisers.some((each) => each.id === row.player);
  const choices = [
    mayPromote && button("Make an organiser", promote),
    button("Remove from the tournament", remove, "danger"),
  ];
  const open = () => openDialog(nameOf(row), h("div", "menu", choices));
  return iconButton("more", `Manage ${row.name} #${row.tag}`, open);
}
