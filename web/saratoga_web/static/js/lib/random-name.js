// Names such as "Brisk Otter". The server reads the same words, for events that show only these.
import { serverWords } from "../net/server-words.js";
import WORDS from "./name-words.json" with { type: "json" };
import { tc } from "./words.js";

export const [MOODS, CREATURES] = [WORDS.moods, WORDS.creatures].map((words) => words.split(" "));
const [OWN_MOODS, OWN_CREATURES] = /** @type {const} */ (["moods", "creatures"]).map((key) =>
  serverWords(WORDS[key], { key }).split(" "),
);

/** In the page's language. @param {number} moodAt @param {number} creatureAt places in the lists */
export function nameFrom(moodAt, creatureAt) {
  const [creature, form = 1] = OWN_CREATURES[creatureAt].split(":");
  const forms = OWN_MOODS[moodAt].split("/");
  // Translators: the order of a generated name such as "Brisk Otter", with or without a space. Its
  // words come from two long messages, "Agile Alert …" (moods) and "Alpaca Antelope …" (creatures).
  // Give each list as many entries as the English, in the same order, parted by single spaces; for
  // a space within an entry write _. If adjectives agree with nouns, give a mood's forms with /
  // between them ("Flinker/Flinke/Flinkes"), and after a creature that takes the second or third
  // form write :2 or :3 ("Otter Eule:2 Pony:3"). A mood that never changes needs only one form.
  // No two moods may share a form, and no two creatures a word: where they would, or where a word
  // is long, obscure or an insult, choose any other kind word or animal. Children get these names.
  // A whole name has at most 32 characters. A third list, "Acorn Biscuit …", holds pet names for
  // bots, which stand alone: give as many, all different, with _ for a space.
  const name = tc("generated name", "{mood} {creature}", {
    mood: forms[+form - 1] ?? forms[0],
    creature,
  });
  // The server would drop the marks of direction.
  return name.replace(/[\u2068\u2069]/g, "").replaceAll("_", " ");
}

/** @param {string[]} words */
const anyOf = (words) => Math.floor(Math.random() * words.length);

export const randomName = () => nameFrom(anyOf(MOODS), anyOf(CREATURES));

/** In English or in the page's language. @param {string} name */
export function isRandomName(name) {
  return CREATURES.some((creature, c) => {
    const likely = name.includes(OWN_CREATURES[c].split(/[:_]/)[0]);
    return MOODS.some(
      (mood, m) => name === `${mood} ${creature}` || (likely && name === nameFrom(m, c)),
    );
  });
}
