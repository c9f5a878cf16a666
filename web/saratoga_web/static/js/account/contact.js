// The profile's choices of who can reach the player.

import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { explain } from "../net/http.js";
import { button, panel } from "../ui/controls.js";
import { nameOf, profileLink } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { fetchBlocked, unblock } from "./block-button.js";

const PREFERENCES = "/api/me/preferences";
const SHOWN_AT_FIRST = 5;
const NOBODY = t("Nobody. You can block a player from their page, or from the menu by their name.");

export async function contactPanel() {
  /** @type {[Preferences, BlockedPlayer[]]} */
  const [preferences, blocked] = await Promise.all([asMyself("GET", PREFERENCES), fetchBlocked()]);
  return panel(
    t("Other players"),
    h(
      "div",
      "fields",
      allowing(t("Let them challenge me"), preferences, "no_challenges"),
      allowing(t("Let opponents and clubmates see that I am here"), preferences, "unseen"),
    ),
    // Translators: heads the list of players whom you have blocked.
    h("h3", "ruled", t("Blocked")),
    blockedList(blocked),
  );
}

/** Ticked unless the preference is set. It goes back if the server cannot be told.
 * @param {string} label @param {Preferences} preferences @param {keyof Preferences} name */
function allowing(label, preferences, name) {
  let saving = Promise.resolve();
  const save = async () => {
    try {
      const saved = await asMyself("PATCH", PREFERENCES, { [name]: !box.checked });
      preferences[name] = saved[name];
    } catch (error) {
      box.checked = !preferences[name];
      toast(explain(error));
    }
  };
  // One at a time, so that the last of two quick taps is the one that stays.
  const onchange = () => {
    saving = saving.then(save);
  };
  const box = h("input", { type: "checkbox", checked: !preferences[name], onchange });
  return h("label", "field", label, box);
}

/** @param {BlockedPlayer[]} blocked */
function blockedList(blocked) {
  const element = h("div", "stack");
  let shown = SHOWN_AT_FIRST;
  const showAll = () => {
    shown = Infinity;
    draw();
  };
  /** @param {BlockedPlayer} person */
  const row = (person) => {
    const lift = async () => {
      await unblock(person.id, person.name);
      blocked = blocked.filter((each) => each !== person);
      draw();
    };
    return h(
      "li",
      { "data-player": person.id },
      // Their page would show the name that they typed.
      h("span", "grow", person.generated_name ? nameOf(person) : profileLink(person)),
      button(t("Unblock"), lift, "small", {
        "aria-label": t("Unblock {name}", { name: person.name }),
      }),
    );
  };
  const draw = () =>
    update(
      element,
      blocked.length ? h("ul", "rows", blocked.slice(0, shown).map(row)) : h("p", "muted", NOBODY),
      blocked.length > shown &&
        button(t("Show all {count}", { count: blocked.length }), showAll, "plain small"),
    );
  draw();
  return element;
}
