// The controls that send reactions, and the bubbles that show them. Call these in each redraw.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { tool } from "../table/frame.js";
import { avatar } from "../ui/avatar.js";
import { button, iconButton } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { changeSettings, settings } from "../ui/settings.js";
import { WORDS } from "./reactions.js";

/** @typedef {import("../play/session.js").Session} Session */
/** @typedef {import("./reactions.js").Reaction} Reaction */

/** @type {Record<"before" | "after", Reaction[]>} */
const CHOICES = {
  before: ["hello", "good_luck", "thanks"],
  after: ["good_game", "well_played", "thanks"],
};

export const muteLabel = () =>
  settings.muteReactions ? t("Unmute reactions") : t("Mute reactions");
export const toggleMute = () => changeSettings({ muteReactions: !settings.muteReactions });

/** For a lobby or a result. Nothing without other people. @param {Session} [session] */
export function reactionBar(session) {
  if (!session?.reactions.company.length) return null;
  const { reactions, race } = session;
  const muted = settings.muteReactions;
  const choices = CHOICES[race.state === "waiting" ? "before" : "after"].map((reaction) =>
    button(WORDS[reaction], () => reactions.send(reaction), "small", {
      disabled: !reactions.audible,
    }),
  );
  const said = [...reactions.showing.keys()].reverse().map((id) => {
    const sender = race.players.find((player) => player.id === id);
    const who = sender && [avatar(sender, race.players), nameOf(sender, race.players)];
    return who && h("p", { "data-player": id }, who, bubble(session, id));
  });
  const alone = session.online && !reactions.audible;
  const note = muted ? t("Reactions are muted.") : alone && t("Nobody else is here just now.");
  return h(
    "div",
    { class: "reactions", role: "group", "aria-label": t("Reactions") },
    !muted && h("div", "reaction-choices", choices),
    h(
      "div",
      "split",
      h("div", "reactions-said grow", said.length ? said : h("p", "muted", note)),
      iconButton(muted ? "speech" : "hush", muteLabel(), toggleMute, { "data-key": "mute" }),
    ),
  );
}

/** At the table there is room for one button, so it offers what fits. @param {Session} session */
export function reactionTool({ reactions, me }) {
  if (!reactions.company.length || settings.muteReactions) return null;
  /** @type {Reaction} */
  let reaction = reactions.answered ? "thanks" : "good_luck";
  if (me?.status !== "playing") reaction = "good_game";
  else if (reactions.company.some(({ status }) => status === "won")) reaction = "well_played";
  const send = () => reactions.send(reaction);
  return tool("speech", WORDS[reaction], send, {
    disabled: !reactions.audible,
    look: "reaction-tool",
  });
}

/** What a player has just said. Screen readers are told separately.
 * @param {Session} session @param {string} player */
export function bubble({ reactions }, player) {
  const said = reactions.showing.get(player);
  return said && h("span", { class: "bubble", "aria-hidden": "true" }, WORDS[said.reaction]);
}
