// Lists what does not fit on the page as it stands.
function misfits() {
  const SLACK = 1.5;
  const found = [];
  const nameOf = (element) => [element.localName, ...element.classList].join(".");

  const pages = "html, body, dialog, .sheet, .board-grid, .stage-side";
  for (const box of document.querySelectorAll(pages)) {
    if (box.scrollWidth > box.clientWidth) found.push(`${nameOf(box)} scrolls sideways`);
  }

  const styles = new Map();
  const styleOf = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);

  /** The first box that a line of text is cut off by, or runs out of. */
  function breached(line, start) {
    // A line's box is taller than its letters.
    const [top, bottom] = [line.top + line.height / 4, line.bottom - line.height / 4];
    for (let box = start; box !== document.body; box = box.parentElement) {
      const style = styleOf(box);
      if (["inline", "contents"].includes(style.display)) continue;
      const edge = box.getBoundingClientRect();
      const outAcross = line.left < edge.left - SLACK || line.right > edge.right + SLACK;
      const outDown = top < edge.top - SLACK || bottom > edge.bottom + SLACK;
      // A crowd of rivals is meant to be swiped through.
      if (box.matches(".rivals > *, .rivals small")) return;
      if (box.matches("main > *") || style.overflowY === "auto") return outAcross && box;
      // An axis's labels are centred on its ends.
      if (outAcross || (outDown && !box.closest(".chart"))) return box;
      if (["absolute", "fixed"].includes(style.position)) {
        return (line.left < -SLACK || line.right > document.body.clientWidth + SLACK) && box;
      }
    }
  }

  const range = new Range();
  /** A name that is longer than a word may break. So may Japanese, but not into a column. */
  function brokenWord(node, lines) {
    const room = Math.max(...lines.map(({ width }) => width));
    const letter = Number.parseFloat(styleOf(node.parentElement).fontSize);
    const isColumn = room < 2.5 * letter && lines[0].left < lines[1].right;
    if (isColumn && /^[\p{sc=Han}\p{scx=Kana}\p{sc=Hira}]+$/u.test(node.data)) {
      return node.data;
    }
    for (const { 0: word, index } of node.data.matchAll(/[\p{sc=Latin}\p{sc=Arabic}]{2,}/gu)) {
      if (word.length * letter < room) continue;
      if (word.length > 8 && node.parentElement.closest("[translate=no]")) continue;
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) return word;
    }
  }

  /** The lines so far in each control or row. */
  const drawn = new Map();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) * 0.6;

  // These show as many whole items as they have room for.
  const overflowing = ".ticker, .arrivals, .reactions-said";
  const skipped = `.board, svg, select, textarea, ${overflowing}`;
  const isUnseen = (element) =>
    element && (styleOf(element).clipPath !== "none" || isUnseen(element.parentElement));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!/[\p{L}\p{N}]/u.test(data) || parent.closest(skipped)) continue;
    if (!parent.checkVisibility({ visibilityProperty: true }) || isUnseen(parent)) continue;
    range.selectNode(texts.currentNode);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    const word = lines.length > 1 && brokenWord(texts.currentNode, lines);
    if (word) found.push(`${nameOf(parent.closest("[class]"))} breaks a word: ${word}`);
    const holder = parent.closest("a, button, label, li");
    const others = drawn.get(holder) ?? [];
    const isName = parent.closest("[translate=no]");
    if (holder && !isName && lines.some((line) => others.some((other) => overlap(line, other)))) {
      found.push(`${nameOf(holder)} has text over other text: ${data.trim()}`);
    }
    // A name that is cut short is still measured whole.
    if (!isName) drawn.set(holder, [...others, ...lines]);
    const box = lines.map((line) => breached(line, parent)).find((each) => each);
    // What someone typed can be any length, and may be cut short with whatever follows it.
    const isCut = box && styleOf(box).overflowX !== "visible";
    if (box && !(isCut && box.matches("[translate=no], :has([translate=no])"))) {
      found.push(`${nameOf(box)} in ${nameOf(box.parentElement)}: ${data.trim().slice(0, 70)}`);
    }
  }

  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const select of document.querySelectorAll("select")) {
    if (!select.checkVisibility() || select.closest("[translate=no]")) continue;
    if (select.length > 100) continue; // Time zones, some with names wider than a phone.
    const { font, paddingLeft, paddingRight } = styleOf(select);
    const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
    const arrow = 16;
    const { text = "" } = select.selectedOptions[0] ?? {};
    pen.font = font;
    if (pen.measureText(text).width > select.clientWidth - padding - arrow + 2 * SLACK) {
      found.push(`select: ${text}`);
    }
  }

  return found;
}
