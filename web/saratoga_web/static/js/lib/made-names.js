// The names that the server makes are English. They are translated here as each answer or message
// arrives, so that no view has to.
import { serverWords } from "../net/server-words.js";
import { sha256 } from "../rules/shuffle.js";
import { LANGUAGE } from "./language.js";
import WORDS from "./name-words.json" with { type: "json" };
import { CREATURES, MOODS, nameFrom } from "./random-name.js";
import { device } from "./storage.js";
import { t } from "./words.js";

const FIXED = new Map([
  ["Deleted player", t("Deleted player")],
  ["A bot", t("A bot")],
  // Translators: in place of the name of an opponent who was the recording of someone's game.
  ["A recording", t("A recording")],
  // Translators: the name of the slowest bot, after a horse's gait.
  ["Stroller", t("Stroller")],
  // Translators: the name of the middling bot, after a horse's gait.
  ["Trotter", t("Trotter")],
  // Translators: the name of the fastest bot, after a horse's gait.
  ["Galloper", t("Galloper")],
]);
const OWN_BOTS = serverWords(WORDS.bots, { key: "bots" }).split(" ");
WORDS.bots.split(" ").forEach((name, at) => {
  FIXED.set(name, OWN_BOTS[at]?.replaceAll("_", " "));
});
/** By name and tag, for ghosts, whose ids are not their players'. @type {Map<string, string>} */
const met = new Map();

/** Someone may have typed the same words, so a name counts only if its owner's id gives it.
 * @param {Named & {id?: string | null, player?: string}} person
 * @param {boolean} generated whether the view says that its names are */
function translation({ name, tag, bot, ghost, id, player }, generated) {
  const owner = player ?? id;
  const isOurBot = bot && !ghost && (!owner || tag === owner.slice(0, 3).toUpperCase());
  if (FIXED.has(name)) return tag === "" || isOurBot || (ghost && generated) ? FIXED.get(name) : "";
  const [mood, creature, more] = name.split(" ");
  const [m, c] = [MOODS.indexOf(mood), CREATURES.indexOf(creature)];
  if (m < 0 || c < 0 || more) return "";
  if (ghost) return generated ? nameFrom(m, c) : "";
  // As the server's `generated_name`. A view that gives no id is about the reader.
  const number = sha256(owner ?? device.get("identity")?.id ?? "");
  const place = Number(number % BigInt(MOODS.length * CREATURES.length));
  return place === c * MOODS.length + m ? nameFrom(m, c) : "";
}

/** Changes the view itself. @template View @param {View} view @returns {View} */
export function translateNames(view, generated = false) {
  if (LANGUAGE === "en" || !view || typeof view !== "object") return view;
  const part = /** @type {any} */ (view);
  if (typeof part.name === "string") {
    const key = `${part.name}#${part.tag}`;
    const name = (part.tag && met.get(key)) || translation(part, generated);
    if (name) {
      met.set(key, name);
      part.name = name;
    }
  }
  for (const each of Object.values(part)) translateNames(each, part.generated_names ?? generated);
  return view;
}
