import { h } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { publicUrl } from "../net/api.js";
import { actions, button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { copy } from "../ui/share.js";

const ONCE = t("Print it or write it down now. It cannot be shown again.");
const CARE =
  t(`Keep it private: whoever has it can play as you. It works until you remove or replace
  it.`);

/** @param {Named} player @param {string} code */
export function openCodeSheet(player, code) {
  const sheet = () => {
    const name = [h("br"), h("strong", "", nameOf(player))];
    const address = h("strong", { translate: "no", dir: "ltr" }, publicUrl("/link"));
    return h(
      "div",
      "code-sheet",
      h("p", "", rich("Saratoga recovery code for {name}", { name })),
      h("p", { class: "code-signs", translate: "no", dir: "ltr" }, code),
      h("p", "", rich("To sign in, type it at {address}", { address })),
      h("p", "small", CARE),
    );
  };
  const dialog = openDialog(
    t("Your recovery code"),
    h("p", "", ONCE),
    sheet(),
    actions(
      button(t("Copy"), () => copy(code, t("Code copied."))),
      button(t("Print"), () => print(), "primary"),
    ),
  );
  // A second copy, which is all that a printer is shown for as long as the dialog is open.
  const paper = h("div", "code-paper", sheet());
  document.body.prepend(paper);
  dialog.addEventListener("close", () => paper.remove());
}
