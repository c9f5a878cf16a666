// The organiser's controls.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asPlayer, publicUrl, read } from "../net/api.js";
import { explain } from "../net/http.js";
import { actions, button } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog, openForm, placeholder } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { linkField } from "../ui/share.js";
import { countedRounds, openAddTime, openRedeal, openVoid } from "./amend.js";
import { ofCancelling, ofEndingRound, ofStarting } from "./consequences.js";
import { isPlaying } from "./feed.js";
import { termsForm } from "./form.js";
import { awayWarning, rollCall } from "./roll-call.js";
import { isOnTrust, lacksPlayers, nextRound, ON_TRUST } from "./status.js";
import { localTime } from "./words.js";

/** @param {Tournament} tournament @param {string} action @param {object} [body] */
export const ask = ({ id }, action, body) =>
  asPlayer("POST", `/api/tournaments/${id}/${action}`, body);

/** Ends or lengthens the round, or starts the next, and pauses or resumes.
 * @param {import("./feed.js").Feed} feed @param {Tournament} tournament @param {string} [size] */
export function roundControls(feed, tournament, size = "") {
  const { state, paused, round, next_game, next_round_at } = tournament;
  const waiting = state === "waiting";
  const endRound = async () => {
    const consequence = ofEndingRound(tournament, feed.live);
    if (!(await agreed(t("End round {round} now?", { round }), consequence, t("End the round"))))
      return;
    await ask(tournament, `end-round?round=${round}`);
  };
  const start = async () => {
    const consequence = ofStarting(tournament);
    const [question, yes] = waiting
      ? [t("Start early?"), t("Start it")]
      : [t("End it now?"), t("End it")];
    const away = (waiting || paused) && awayWarning(feed);
    const go = consequence
      ? await agreed(question, consequence, yes, !consequence.final && away)
      : !away || (await confirmed(t("Start anyway?"), away, t("Start it")));
    if (go) await ask(tournament, "start");
  };
  const tooFew = lacksPlayers(tournament);
  const next = tooFew
    ? t("End the tournament now")
    : t("Start round {round} now", { round: nextRound(tournament) });
  const mayPause = next_game !== null && (!waiting || next_round_at !== null);
  return [
    isPlaying(tournament)
      ? [
          button(t("End round {round}", { round }), endRound, size),
          button(t("Add time"), () => openAddTime(tournament), size),
        ]
      : button(waiting ? t("Start now") : next, start, `primary ${size}`, {
          disabled: waiting && tooFew,
        }),
    paused
      ? button(t("Resume"), () => ask(tournament, "resume"), size)
      : mayPause && button(t("Pause"), () => ask(tournament, "pause"), size),
  ];
}

/** @param {string} question @param {import("./consequences.js").Consequence} consequence
 * @param {string} yes @param {Child} [also] */
const agreed = (question, { text, final }, yes, also) =>
  confirmed(question, [text, " ", also], yes, final ? "danger" : "primary");

/** Null once there is nothing left to do.
 * @param {import("./feed.js").Feed} feed @param {Tournament} tournament */
export function organiserControls(feed, tournament) {
  const { state, paused, expires_at, round, format } = tournament;
  const voidScored =
    format !== "knockout" &&
    countedRounds(tournament).length > 0 &&
    button(t("Void a finished round"), () => openVoid(tournament), "plain");
  const correcting =
    countedRounds(tournament).length > 0 &&
    h("p", "muted small", t("To correct someone’s points, press ⋯ beside their name."));
  if (state === "over") {
    return correcting ? [correcting, voidScored && h("div", "minor-actions", voidScored)] : null;
  }
  const cancel = async () => {
    const consequence = ofCancelling(feed.tournament ?? tournament);
    if (!(await confirmed(t("Cancel the tournament?"), consequence, t("End it"), "danger"))) return;
    await ask(tournament, "cancel");
  };
  const tooFew = state === "waiting" && lacksPlayers(tournament);
  return [
    actions(
      roundControls(feed, tournament),
      button(t("Big screen"), () => openScreenLinks(tournament)),
    ),
    tooFew && h("p", "muted small", t("It can start once two players have joined.")),
    paused && isPlaying(tournament) && h("p", "muted small", t("It pauses after this round.")),
    expires_at &&
      h(
        "p",
        "muted small",
        t("Left like this, it ends on {date}.", { date: localTime(expires_at) }),
      ),
    isOnTrust(tournament) && h("p", "warning small", ON_TRUST),
    correcting,
    h(
      "div",
      "minor-actions",
      button(t("Change the settings"), () => openSettings(tournament), "plain"),
      isPlaying(tournament) &&
        button(t("Void round {round}", { round }), () => openRedeal(feed, tournament), "plain"),
      voidScored,
      button(t("Cancel the tournament"), cancel, "plain"),
    ),
    rollCall(feed),
  ];
}

/** @param {Tournament} tournament */
function openSettings(tournament) {
  const path = `/api/tournaments/${tournament.id}`;
  const begun = tournament.state !== "waiting";
  const form = termsForm(tournament, { begun, fewestRounds: nextRound(tournament) - 1 });
  const note = begun && h("p", "muted small", t("Changes to play apply from the next round."));
  openForm(t("Tournament settings"), [form.element, note], t("Save"), async () => {
    const changes = form.changes();
    const save = () => asPlayer("PATCH", path, changes);
    // Read afresh, since a round may have been dealt while the form was open.
    const isLast = begun && changes.rounds === nextRound(await read(path)) - 1;
    if (!isLast) await save();
    else if (await confirmLastRound(Number(changes.rounds))) {
      await save().catch((error) => toast(explain(error))); // The form has given way by now.
    }
    return undefined;
  });
}

/** @param {number} round */
function confirmLastRound(round) {
  const text = t(
    `Round {round} becomes the last. As soon as it is over, which it may be already, the
    tournament ends and its leader is champion. That cannot be undone.`,
    { round },
  );
  return confirmed(
    t("End the tournament with round {round}?", { round }),
    text,
    t("End it"),
    "danger",
  );
}

/** @param {Tournament} tournament */
function openScreenLinks(tournament) {
  openDialog(
    t("The big screen"),
    h("p", "", t("For a projector. It runs by itself, from the QR code to the podium.")),
    placeholder(screenLinks(tournament), t("Making the links…")),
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
    toast(t("The screen’s links no longer work. Open this again for new ones."));
  };
  const attributes = { class: "button primary", href: `/t/${id}/screen${key}`, target: "_blank" };
  return [
    linkField(t("Screen link"), publicUrl(`/t/${id}/screen${key}`)),
    h("p", "", t("With no background, for a stream:")),
    linkField(t("Transparent screen link"), publicUrl(`/t/${id}/screen?transparent${key}`)),
    actions(
      h("a", attributes, t("Open the screen")),
      club && button(t("Withdraw the links"), withdraw),
    ),
  ];
}
