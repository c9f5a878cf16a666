import { h } from "../lib/dom.js";
import { publicUrl } from "../net/api.js";
import { actions, button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { copy } from "../ui/share.js";

const ONCE = "Print it or write it down now. It cannot be shown again.";
const CARE = `Keep it private: whoever has it can play as you. It works until you remove or replace
  it.`;

/** @param {Named} player @param {string} code */
export function openCodeSheet(player, code) {
  const sheet = () =>
    h(
      "div",
      "code-sheet",
      h("p", "", "Saratoga recovery code for", h("br"), h("strong", "", nameOf(player))),
      h("p", { class: "code-signs", translate: "no" }, code),
      h("p", "", "To sign in, type it at ", h("strong", { translate: "no" }, publicUrl("/link"))),
      h("p", "small", CARE),
    );
  const dialog = openDialog(
    "Your recovery code",
    h("p", "", ONCE),
    sheet(),
    actions(
      button("Copy", () => copy(code, "Code copied.")),
      button("Print", () => print(), "primary"),
    ),
  );
  // A second copy, which is all that a printer is shown for as long as the dialog is open.
  const paper = h("div", "code-paper", sheet());
  document.body.prepend(paper);
  dialog.addEventListener("close", () => paper.remove());
}
