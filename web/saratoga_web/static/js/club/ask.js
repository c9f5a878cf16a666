// What someone who is not a member gets at a club's tournament: a way to ask, and the wait.

import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { keepAwake } from "../lib/wake-lock.js";
import { rich, t } from "../lib/words.js";
import { asMyself, asPlayer, read } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { actions, button } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { homeButton, showFailure, showNotice, showWaiting } from "../ui/page.js";
import { alreadyAMember } from "./already-member.js";
import { nameForm } from "./ask-name.js";

// A guest can follow nothing of the club's, so the page asks.
const POLL_MS = 2500;
const FOR_MEMBERS = t("This tournament is for the members of a club.");

let shown = false;

/** Later calls change nothing. It reloads the page once they are let in. @param {string} id */
export async function askToJoin(id) {
  if (shown) return;
  shown = true;
  const path = `/api/tournaments/${id}/request`;
  const member = alreadyAMember({ tournament: id });
  let [drawn, reads] = ["", 0];
  const refresh = async () => {
    const turn = ++reads;
    /** @type {OwnJoinRequest} */
    const own = await read(path);
    if (turn < reads) return;
    if (own.state === "admitted") {
      // It throws for someone who was refused for another reason, and would reload for ever.
      await asMyself("GET", `/api/tournaments/${id}?limit=1`);
      return location.reload();
    }
    const view = own.state === "waiting" ? `waiting ${own.name}` : own.state;
    if (view !== drawn) draw(own, drawn.startsWith("waiting"));
    drawn = view;
  };
  const ask = () => asPlayer("POST", path).then(refresh);
  const withdraw = async () => {
    await asMyself("DELETE", path);
    drawn = "";
    await refresh();
  };
  /** @param {OwnJoinRequest} own @param {boolean} waited */
  const draw = ({ state, name, generated_names }, waited) => {
    keepAwake(state === "waiting");
    const home = actions(homeButton());
    if (state === "waiting") {
      showWaiting(
        t("Waiting to be let in"),
        h(
          "p",
          "",
          rich("You have asked as {name}.", { name: h("strong", "", verbatim(name ?? "")) }),
        ),
        h("p", "", t("Tell an organiser that you are here. This page will go on by itself.")),
        button(t("Stop asking"), withdraw, "plain"),
        member,
      );
    } else if (state === "declined") {
      const advice = t("If that is a mistake, have a word with them, or ask again in 15 minutes.");
      const reason = h("p", "", t("An organiser did not let you in."));
      showNotice(t("Not this time"), reason, h("p", "muted", advice), member, home);
    } else if (state === "closed") {
      const advice = t("Ask one of its organisers for the invite link.");
      showNotice(t("Members only"), h("p", "", FOR_MEMBERS, " ", advice), member, home);
    } else {
      showNotice(
        t("Ask to join"),
        h("p", "", FOR_MEMBERS, " ", t("An organiser can let you in.")),
        waited && h("p", { role: "status" }, t("Your request has lapsed. You can ask again.")),
        generated_names
          ? actions(button(t("Ask to join"), ask, "primary"))
          : nameForm(t("Ask to join"), ask),
        member,
      );
    }
  };
  /** @param {unknown} error */
  const showIfGone = (error) => hasCode(error, "not_found") && showFailure(error);
  await refresh();
  keepFresh(async () => member.isConnected && refresh().catch(showIfGone), POLL_MS);
}
