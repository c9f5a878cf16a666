import { cardFace } from "../art/face.js";
import { svg } from "../lib/dom.js";
import { dealt } from "../rules/deal.js";
import { afterMove, whyIllegal } from "../rules/moves.js";
import { kindOf } from "../rules/piles.js";
import { layOut } from "../table/layout.js";

// A shape in which every family has its traditional layout, with faces that stay legible.
const [WIDTH, HEIGHT] = [520, 450];
const DEAL = 1;

/** A fresh deal, with each kind of pile named. @param {Rules} rules */
export function pilePicture(rules) {
  const start = dealt(rules, DEAL);
  const position = (!whyIllegal(start, "S") && afterMove(start, "S")) || start;
  const { slots, extents, spots, cardWidth } = layOut(position, WIDTH, HEIGHT);
  const size = { width: cardWidth, height: cardWidth * 1.4, rx: 5 };
  // The rows are moved apart, to make room for the names.
  /** @param {string} pile */
  const lowered = (pile) => (slots[pile].y > cardWidth ? 52 : 26);
  const places = rules.piles.map((pile) =>
    svg("rect", { ...size, x: slots[pile].x, y: slots[pile].y + lowered(pile), class: "outline" }),
  );
  const cards = [...spots]
    .filter(([, { pile, index, buried }]) => !buried || index === position.piles[pile].length - 1)
    .map(([{ code }, { x, y, pile, faceUp, showing }]) =>
      svg(
        "svg",
        {
          x,
          y: y + lowered(pile),
          width: size.width,
          height: size.height,
          "data-showing": showing,
        },
        svg("rect", { ...size, class: faceUp ? "front" : "back" }),
        faceUp && code && cardFace(code, true),
      ),
    );
  const kinds = [...new Set(rules.piles.map(kindOf))].map((kind) => {
    const piles = rules.piles.filter((pile) => kindOf(pile) === kind);
    return { name: kind.title + (piles.length > 1 ? "s" : ""), piles };
  });
  const names = kinds.map(({ name, piles }) => {
    const [first, last] = [extents[piles[0]], extents[piles[piles.length - 1]]];
    const y = slots[piles[0]].y + lowered(piles[0]) - 9;
    return svg("text", { x: (first.x + last.x + last.width) / 2, y }, name);
  });
  const bottom = Math.max(...rules.piles.map((p) => extents[p].y + extents[p].height + lowered(p)));
  const label = `The table at the deal: ${kinds.map(({ name }) => name.toLowerCase()).join(", ")}`;
  const viewBox = `-6 -4 ${WIDTH + 12} ${bottom + 18}`;
  return svg(
    "svg",
    { class: "pile-picture", viewBox, role: "img", "aria-label": label },
    places,
    cards,
    names,
  );
}
