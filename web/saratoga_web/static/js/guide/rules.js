import { looseCard } from "../art/face.js";
import { h } from "../lib/dom.js";
import { cardName } from "../rules/cards.js";
import { pilePicture } from "./pile-picture.js";

/** @param {Rules} rules */
export function illustratedRules(rules) {
  const items = rules.guide.rules.map(({ title, text, cards, lie }) => {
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
  return [pilePicture(rules), h("ol", "rules", items)];
}
