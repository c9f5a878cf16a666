import { h, update } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { nameOf, namesAreGenerated } from "../ui/names.js";
import { toast } from "../ui/notices.js";

const EFFECT = t(`You will get no challenges or reactions from each other, and never meet in a quick
  match. They are not told. You can undo it in your profile.`);

/** @returns {Promise<BlockedPlayer[]>} */
export async function fetchBlocked() {
  return (await asMyself("GET", "/api/me/blocked")).blocked;
}

/** @param {string} id @param {string} name */
export async function unblock(id, name) {
  await asMyself("DELETE", `/api/me/blocked/${id}`);
  toast(t("{name} is no longer blocked.", { name }));
}

/**
 * Blocks or unblocks. It asks the server which, so make it once and not in each redraw.
 * Null for oneself, and for a visitor who has yet to play.
 * @param {Named & {id?: string, player?: string}} person
 */
export function blockButton(person, generatedName = namesAreGenerated()) {
  const id = person.player ?? person.id;
  if (!id || !identity() || id === identity()?.id) return null;
  const { name } = person;
  const element = h("span");
  const block = async () => {
    const question = rich("Block {name}?", { name: nameOf(person) });
    if (!(await confirmed(question, EFFECT, t("Block"), "danger"))) return;
    await asMyself("PUT", `/api/me/blocked/${id}?generated_name=${generatedName}`);
    toast(t("{name} is blocked.", { name }));
    draw(true);
  };
  const lift = () => unblock(id, name).then(() => draw(false));
  /** @param {boolean} blocked */
  const draw = (blocked) => {
    // Translators: buttons that stop another player from reaching you, and undo that.
    const verb = blocked ? t("Unblock") : t("Block");
    const label = {
      "aria-label": blocked ? t("Unblock {name}", { name }) : t("Block {name}", { name }),
    };
    update(element, button(verb, blocked ? lift : block, "quiet small", label));
  };
  draw(false);
  fetchBlocked().then(
    (all) => all.some((each) => each.id === id) && draw(true),
    () => {}, // Blocking twice is harmless.
  );
  return element;
}
