import { cardFace } from "../art/face.js";
import { svg } from "../lib/dom.js";
import { list } from "../lib/format.js";
import { t } from "../lib/words.js";
import { dealt } from "../rules/deal.js";
import { afterMove } from "../rules/moves.js";
import { layOut } from "../table/layout.js";

// A shape in which every family has its traditional layout, with faces that stay legible.
const [WIDTH, HEIGHT] = [520, 450];
const NAME_ROOM = 26;
const HALF_A_LETTER = 6;
const DEAL = 1;

/** A fresh deal, with each kind of pile named. @param {Rules} rules */
export function pilePicture(rules) {
  const start = dealt(rules, DEAL);
  const wasteIsEmpty = rules.piles.includes("waste") && !start.piles.waste.length;
  const position = (wasteIsEmpty && afterMove(start, "S")) || start;
  const { slots, extents, spots } = layOut(position, WIDTH, HEIGHT);
  /** @param {string} pile */
  const size = (pile) => ({ width: slots[pile].width, height: slots[pile].height });
  /** @param {PileKind} kind */
  const pilesOf = (kind) => rules.piles.filter((pile) => rules.kinds[pile] === kind);
  /** @param {string} pile */
  const topOf = (pile) => Math.min(...pilesOf(rules.kinds[pile]).map((each) => slots[each].y));
  // The rows are moved apart, to make room for the names.
  const rows = [...new Set(rules.piles.map((pile) => topOf(pile)))].sort((a, b) => a - b);
  /** @param {string} pile */
  const lowered = (pile) => NAME_ROOM * (1 + rows.indexOf(topOf(pile)));
  const places = rules.piles.map((pile) =>
    svg("rect", { ...slots[pile], rx: 5, y: slots[pile].y + lowered(pile), class: "outline" }),
  );
  const cards = [...spots]
    .filter(([, { gone }]) => !gone)
    .filter(([, { pile, index, buried }]) => !buried || index === position.piles[pile].length - 1)
    .map(([{ code }, { x, y, pile, faceUp, showing }]) =>
      svg(
        "svg",
        {
          x,
          y: y + lowered(pile),
          ...size(pile),
          "data-showing": showing,
        },
        svg("rect", { ...size(pile), rx: 5, class: faceUp ? "front" : "back" }),
        faceUp && code && cardFace(code, "compact"),
      ),
    );
  const kinds = [...new Set(rules.piles.map((pile) => rules.kinds[pile]))];
  const names = kinds.map((kind) => {
    const [name, piles] = [kind.title, pilesOf(kind)];
    const edges = piles.flatMap((pile) => [extents[pile].x, extents[pile].x + extents[pile].width]);
    const y = topOf(piles[0]) + lowered(piles[0]) - 9;
    const [middle, reach] = [
      (Math.min(...edges) + Math.max(...edges)) / 2,
      // A Japanese sign is as wide as two letters.
      name.replace(/[\u3000-\u9fff]/g, "xx").length * HALF_A_LETTER,
    ];
    return svg("text", { x: Math.max(reach, Math.min(middle, WIDTH - reach)), y }, name);
  });
  const bottom = Math.max(...rules.piles.map((p) => extents[p].y + extents[p].height + lowered(p)));
  const titles = kinds.map(({ title }) => title);
  const label = t("The table at the deal: {piles}", { piles: list(titles, "unit") });
  const top = rows[0] - 12;
  const viewBox = `-6 ${top} ${WIDTH + 12} ${bottom - top + 14}`;
  return svg(
    "svg",
    { class: "pile-picture", viewBox, role: "img", "aria-label": label },
    places,
    cards,
    names,
  );
}
