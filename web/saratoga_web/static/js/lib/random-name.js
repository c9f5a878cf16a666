// The server reads the same words, for events that show generated names only.
import WORDS from "./name-words.json" with { type: "json" };

export const randomName = () => `${pick(WORDS.moods)} ${pick(WORDS.creatures)}`;

/** @param {string} name */
export function isRandomName(name) {
  const [mood, creature, ...rest] = name.split(" ");
  const known =
    WORDS.moods.split(" ").includes(mood) && WORDS.creatures.split(" ").includes(creature);
  return known && !rest.length;
}

/** @param {string} words */
function pick(words) {
  const list = words.split(" ");
  return list[Math.floor(Math.random() * list.length)];
}
