import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { organiserControls, roundControls } from "./organiser.js";
import { Roster } from "./roster.js";

/** The controls of an organiser who is playing, above their own table. */
export class OrganiserBar {
  // Translators: names the organiser's controls.
  element = h("div", { class: "organiser-bar felt", role: "group", "aria-label": t("Organise") });
  #everything = h("div", "stack roster organising");
  #feed;
  #roster;

  /** @param {import("./feed.js").Feed} feed */
  constructor(feed) {
    this.#feed = feed;
    this.#roster = new Roster(feed, () => this.draw());
  }

  draw() {
    const { tournament, organising } = this.#feed;
    const running = organising && tournament?.state === "running";
    const open = () => {
      openDialog(t("You organise this"), this.#everything);
      this.draw();
    };
    this.element.hidden = !running;
    if (!running) return;
    const more = button(t("Organise…"), open, "small");
    update(this.element, roundControls(this.#feed, tournament, "small"), more);
    if (!this.#everything.isConnected) return;
    update(
      this.#everything,
      organiserControls(this.#feed, tournament),
      this.#roster.draw(tournament),
    );
  }
}
