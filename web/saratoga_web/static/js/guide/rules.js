import { looseCard } from "../art/face.js";
import { h } from "../lib/dom.js";
import { cardName } from "../rules/cards.js";

/** @typedef {{title: string, text: string, cards: (string | null)[], lie?: "column"}} Rule */

/** @param {Game} game @returns {Rule[]} */
function canfieldRules({ draw }) {
  return [
    {
      title: "Send all 52 cards home",
      text: `The four foundations build up in suit. They start from the base rank, which is dealt
        at random, and run on from King to Ace. A card that is home stays there.`,
      cards: ["QH", "KH", "AH"],
    },
    {
      title: "Build down in alternating colours",
      text: `Red goes on black and black on red, and a King goes on an Ace. Move a column’s top
        card, or the whole column at once, but never a part of it.`,
      cards: ["2S", "AD", "KC"],
      lie: "column",
    },
    {
      title: "Work through the reserve",
      text: `Only the top one of its 13 cards can be played. It drops into any column that you
        empty. Once the reserve is gone, a space takes any card that can move.`,
      cards: [null, null, "8D"],
    },
    {
      title: `Turn the stock, ${draw === 1 ? "one card" : "three cards"} at a time`,
      text: `The top card of the waste can be played. When the stock runs out, tap its place to
        turn the waste over, as often as you like.`,
      cards: draw === 1 ? [null, "5C"] : ["9S", "JD", "5C"],
    },
  ];
}

/** @param {Game} game @returns {Rule[]} */
function canisterRules({ anySuit, moves, kingsOnly }) {
  const runs = moves === "run";
  return [
    {
      title: "Send all 52 cards home",
      text: `Every card is dealt face up, in eight columns. The four foundations build up in suit
        from Ace to King. You may bring a card back down if you need it.`,
      cards: ["AS", "2S", "3S"],
    },
    {
      title: anySuit ? "Build down in any suit" : "Build down in alternating colours",
      text: `A card goes on one that is a rank higher${anySuit ? ", whatever its suit" : " and of the other colour"}.
        Nothing goes on an Ace.`,
      cards: anySuit ? ["9H", "8D", "7C"] : ["9H", "8S", "7D"],
      lie: "column",
    },
    {
      title: runs ? "Move a card, or a whole run" : "Move one card at a time",
      text: runs
        ? "Cards in sequence at the top of a column move together, however many they are."
        : "Only a column’s top card moves, even when those beneath it are in sequence.",
      cards: runs ? ["QC", "JD", "TS"] : ["JD"],
      lie: "column",
    },
    {
      title: kingsOnly ? "Spaces are for Kings" : "Spaces are your working room",
      text: `An empty column takes ${kingsOnly ? "a King and nothing else" : `any card${runs ? " or run" : ""}`}.`,
      cards: [kingsOnly ? "KH" : "6H"],
    },
  ];
}

/** @param {Game} game */
export function illustratedRules(game) {
  const rules = game.family === "canfield" ? canfieldRules(game) : canisterRules(game);
  const items = rules.map(({ title, text, cards, lie }) => {
    const label = cards.map(cardName).join(", ");
    const picture = { class: `example ${lie ?? "row"}`, role: "img", "aria-label": label };
    const faces = cards.map((code) => looseCard(code, true));
    return h(
      "li",
      "",
      h("div", picture, faces),
      h("div", "", h("h3", "", title), h("p", "", text)),
    );
  });
  return h("ol", "rules", items);
}
