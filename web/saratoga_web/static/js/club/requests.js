// The people who are asking to join a club, for its organisers to let in or decline.

import { onNews } from "../inbox/socket.js";
import { addSummons } from "../inbox/summons.js";
import { h, update } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { actions, button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { nameOf, verbatim } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { samePerson } from "./handover.js";

const SHOWN = 5;
const RETRY_MS = 5000;

/** An element that keeps itself up to date, and is empty while nobody waits. Make one a page.
 * @param {string} clubId */
export const joinRequests = (clubId) => new Requests(clubId).element;

class Requests {
  element = h("section", {
    class: "panel urgent join-requests",
    "aria-label": t("Asking to join"),
  });
  #inDialog = h("div", "join-requests");
  /** @type {JoinRequest[]} */
  #waiting = [];
  #reads = 0;
  #club;
  #redrawCall;

  /** @param {string} clubId */
  constructor(clubId) {
    this.#club = clubId;
    this.#redrawCall = addSummons(() => this.#call());
    // An organiser's inbox changes whenever this list does.
    onNews((message) => message.type === "inbox" && this.#read());
    addEventListener("nameschange", () => this.#read());
    this.#read();
  }

  async #read() {
    const turn = ++this.#reads;
    /** @type {JoinRequest[]} */
    let waiting = [];
    try {
      waiting = (await asMyself("GET", `/api/clubs/${this.#club}/requests`)).requests;
    } catch (error) {
      if (!hasCode(error, "forbidden", "not_found", "bad_token", "signed_out")) {
        setTimeout(() => turn === this.#reads && this.#read(), RETRY_MS);
        return;
      }
    }
    if (turn < this.#reads) return;
    this.#waiting = waiting;
    const any = waiting.length > 0;
    const all =
      waiting.length > SHOWN &&
      button(t("See all {count}", { count: waiting.length }), () => this.#open());
    update(this.element, any && [h("h2", "", t("Asking to join")), this.#list(SHOWN), all]);
    const none =
      waiting.length > 1 && button(t("Decline them all"), () => this.#declineAll(), "plain");
    update(this.#inDialog, this.#list(waiting.length), none);
    if (!any) this.#inDialog.closest("dialog")?.close();
    this.#redrawCall();
  }

  #open() {
    openDialog(t("Asking to join"), this.#inDialog);
  }

  /** @param {number} count */
  #list(count) {
    const rows = this.#waiting.slice(0, count).map((guest) => this.#row(guest));
    return h("ul", "rows", rows);
  }

  /** @param {JoinRequest} guest */
  #row(guest) {
    const { player, removed, namesakes } = guest;
    /** @param {Account} member */
    const same = (member) => {
      const merge = () =>
        samePerson(this.#club, { ...member, player: member.id }, guest, () =>
          this.#answer("POST", guest),
        );
      return button(rich("Same person as {name}", { name: nameOf(member) }), merge, "join-same");
    };
    return h(
      "li",
      { "data-key": player },
      h(
        "span",
        "grow",
        h("strong", "", nameOf(guest)),
        removed &&
          h("span", "detail problem", t("An organiser removed them from this club before.")),
        namesakes.length > 0 && h("span", "detail", t("A member already has this name.")),
      ),
      actions(
        button(t("Decline"), () => this.#answer("DELETE", guest)),
        button(t("Let in"), () => this.#letIn(guest), "primary"),
      ),
      namesakes.map(same),
    );
  }

  /** Above an organiser's own cards. Anything that needs thought is left to the dialog. */
  #call() {
    const [guest] = this.#waiting;
    if (!guest) return null;
    const open = () => this.#open();
    const who = rich("{name} asks to join", { name: h("strong", "", verbatim(guest.name)) }).map(
      (part) => (typeof part === "string" ? h("span", "", part) : part),
    );
    // Keyed, so that the next guest's button is another, which the rest of a double tap misses.
    const named = {
      "data-key": guest.player,
      "aria-label": t("Let in {name}", { name: `${guest.name} #${guest.tag}` }),
    };
    return [
      h("button", { type: "button", class: "join-call", onclick: open }, who),
      guest.removed || guest.namesakes.length
        ? // Translators: a short button that opens a request to join.
          button(t("See"), open, "small")
        : button(t("Let in"), () => this.#letIn(guest), "small", named),
    ];
  }

  /** @param {"POST" | "DELETE"} method @param {JoinRequest} guest */
  #answer(method, { player }) {
    return asMyself(method, `/api/clubs/${this.#club}/requests/${player}`).finally(() =>
      this.#read(),
    );
  }

  /** @param {JoinRequest} guest */
  async #letIn(guest) {
    const { entered } = await this.#answer("POST", guest);
    toast(entered ? t("They are in the club, and in the tournament.") : t("They are in the club."));
  }

  async #declineAll() {
    const guests = this.#waiting;
    const effect = t("They can ask again in 15 minutes.");
    if (!(await confirmed(t("Decline everyone who is waiting?"), effect, t("Decline"), "danger")))
      return;
    const path = `/api/clubs/${this.#club}/requests`;
    for (const { player } of guests) await asMyself("DELETE", `${path}/${player}`);
  }
}
