import { h, update } from "../lib/dom.js";
import { keepFresh } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { identity } from "../net/identity.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { challengeButton } from "./button.js";

const SHOWN_AT_FIRST = 4;
const REFRESH_MS = 20_000;

/** Recent opponents and clubmates who are here. It fills itself in, and is empty without any. */
export function hereNow() {
  const element = h("section", "panel");
  /** @type {Acquaintance[]} */
  let people = [];
  let shown = SHOWN_AT_FIRST;
  const showAll = () => {
    shown = Infinity;
    draw();
  };
  /** @param {Acquaintance} person */
  const row = (person) =>
    h(
      "li",
      { "data-key": person.id },
      avatar(person),
      h(
        "span",
        "grow",
        nameOf(person, people),
        " ",
        h("span", "detail", person.clubmate ? t("Clubmate") : t("Recent opponent")),
      ),
      challengeButton(person, person.game, person.generated_name),
    );
  const draw = () =>
    update(
      element,
      people.length > 0 && [
        h("h2", "", t("Here now")),
        h("ul", { class: "rows", "aria-label": t("Here now") }, people.slice(0, shown).map(row)),
        people.length > shown &&
          button(t("Show all {count}", { count: people.length }), showAll, "plain"),
      ],
    );
  const load = async () => {
    people = identity() ? (await asMyself("GET", "/api/me/here")).players : [];
    draw();
  };
  load().catch(() => {});
  keepFresh(load, REFRESH_MS);
  return element;
}
