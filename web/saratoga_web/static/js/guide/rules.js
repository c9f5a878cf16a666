import { looseCard } from "../art/face.js";
import { h } from "../lib/dom.js";
import { list } from "../lib/format.js";
import { cardName } from "../rules/cards.js";
import { pilePicture } from "./pile-picture.js";

/** @param {Rules} rules */
export function illustratedRules(rules) {
  const items = rules.guide.rules.map(({ title, text, cards, lie }) => {
    const label = list(cards.map(cardName), "unit");
    const picture = {
      class: `example ${lie ?? "row"}`,
      dir: "ltr",
      role: "img",
      "aria-label": label,
    };
    const faces = cards.map((code) => looseCard(code, true));
    return h(
      "li",
      "",
      h("div", picture, faces),
      h("div", "", h("h3", "", title), h("p", "", text)),
    );
  });
  return [pilePicture(rules), h("ol", "rules", items)];
}
