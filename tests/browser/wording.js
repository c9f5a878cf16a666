// Runs before a page in the pseudo-language. It notes each message and each use of `Intl`, and
// brackets the text with the note's number, so that the page can be reworded where it stands.
// The brackets are made of the two unseen characters that Playwright ignores when it looks for text.
// wording.py puts the site's own `formatter` before this, and the page's `LOCALE`.

const DIGITS = ["\u200b", "\u00ad"];
const MARK = /[\u200b\u00ad]{16}/g;
const ATTRIBUTES = ["aria-label", "aria-valuetext", "title", "placeholder", "alt", "label"];

/** Number 0 closes a bracket. */
const notes = [null];
const numbers = new Map();
/** Text that is gone by the time of a check, or was never in the document. */
const fleeting = new Set();

const mark = (number) =>
  number
    .toString(2)
    .padStart(16, "0")
    .replace(/./g, (digit) => DIGITS[digit]);
const numberOf = (marked) =>
  Number.parseInt(
    marked.replace(/./g, (c) => DIGITS.indexOf(c)),
    2,
  );
const textOf = (parts) => parts.map((part) => part?.textContent ?? part).join("");

/** The same text keeps its number, or the page would redraw what has not changed. */
function bracket(parts, note) {
  const key = `${note.context} ${note.message} ${textOf(parts)}`;
  if (!numbers.has(key)) numbers.set(key, notes.length);
  notes[numbers.get(key)] = note;
  return [mark(numbers.get(key)), ...parts, mark(0)];
}

const english = formatter(LOCALE, false);
globalThis.saratogaFormat = (literal, values, context) => {
  const message = /^⟦(.*)⟧$/s.exec(literal)?.[1];
  if (!message) return english(literal, values);
  // The page splits up the lists from which names are made.
  if (/^([A-Z][a-z]+ ){20}/.test(message)) {
    return [message.replace(/\S+/g, (word) => textOf(bracket([word], { message: word, values })))];
  }
  return bracket(english(message, values), { message, context, values });
};

/** `redo(locale, words)` gives the text again. Only the page's own locale counts as translated. */
function fromIntl(locale, redo) {
  const text = redo(locale, (item) => item);
  return locale === LOCALE && /[\p{L}%]/u.test(text) ? bracket([text], { redo }).join("") : text;
}

for (const { prototype } of [Date, Number]) {
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
    const real = prototype[name];
    if (!real) continue;
    prototype[name] = function (locale, options) {
      return fromIntl(locale, (other) => (other ? real.call(this, other, options) : ""));
    };
  }
}

for (const kind of ["DateTimeFormat", "NumberFormat", "RelativeTimeFormat", "ListFormat"]) {
  Intl[kind] = new Proxy(Intl[kind], {
    construct(Real, [locale, options]) {
      const made = new Real(locale, options);
      if (locale !== LOCALE) return made;
      const of = (other) => new Real(other, options);
      const isList = kind === "ListFormat";
      const whole =
        (method) =>
        (first, ...rest) =>
          fromIntl(locale, (other, words) => {
            const given = isList ? [...first].map(words) : first;
            if (other) return of(other)[method](given, ...rest);
            return isList ? given.join(" ") : "";
          });
      const formatToParts = (...given) =>
        of(locale)
          .formatToParts(...given)
          .map(({ type, value }, index) => {
            const like = (part, at) => part.type === type && (type !== "literal" || at >= index);
            const redo = (other) =>
              other &&
              of(other)
                .formatToParts(...given)
                .find(like)?.value;
            return { type, value: type === "element" ? value : fromIntl(locale, redo) };
          });
      return Object.defineProperties(made, {
        format: { value: whole("format") },
        formatRange: { value: whole("formatRange") },
        formatToParts: { value: formatToParts },
      });
    },
  });
}

const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
  if (!undoing.length) fleeting.add(text);
  fillText.call(this, text, ...where);
};

new MutationObserver((changes) => {
  for (const { target } of undoing.length ? [] : changes) {
    const region = target.closest?.("[aria-live], [role=status], [role=alert]");
    const isPlain = region && !region.firstElementChild;
    if (isPlain) fleeting.add(region.textContent);
  }
}).observe(document, { subtree: true, childList: true });

// Rewording. A language is `{locale, say(note, values)}`, and `say` gives a message's parts.

let undoing = [];
/** The nodes of sentences that have been written anew beside them. */
const replaced = [];

/** What the server wrote has visible brackets, and no values that can be told from its words. */
function adopt(text) {
  const adopted = text.replace(/⟦([^⟦⟧]*)⟧/g, (_, message) =>
    bracket([message], { message, values: {} }).join(""),
  );
  return adopted === text ? text : adopt(adopted);
}

function say(note, language) {
  if (note.redo) return [note.redo(language.locale, (item) => inWords(item, language))];
  const copy = (value) => {
    if (typeof value === "string") return inWords(value, language);
    if (!value || typeof value !== "object") return value;
    const holder = document.createElement("div");
    const children = [value].flat(Number.POSITIVE_INFINITY).filter((child) => child);
    holder.append(...children.map((child) => child.cloneNode?.(true) ?? child));
    reword(holder, language);
    return [...holder.childNodes];
  };
  const values = Object.entries(note.values).map(([name, value]) => [name, copy(value)]);
  return language.say(note, Object.fromEntries(values)).flat(Number.POSITIVE_INFINITY);
}

/** Replaces each outermost bracket. One that was cut in two is left as it is. */
function inWords(given, language) {
  const text = adopt(given);
  let [done, from, depth, opened] = ["", 0, 0, null];
  for (const found of text.matchAll(MARK)) {
    if (numberOf(found[0])) opened = depth++ ? opened : found;
    else if (depth && !--depth) {
      const note = notes[numberOf(opened[0])];
      if (!note) continue;
      done += text.slice(from, opened.index) + textOf(say(note, language));
      from = found.index + found[0].length;
    }
  }
  return (done + text.slice(from)).replace(MARK, "");
}

function change(target, property, value) {
  const before = target[property];
  if (before === value) return;
  target[property] = value;
  const after = target[property];
  undoing.push(() => target[property] === after && (target[property] = before));
}

/** Takes nothing out of the document, so that focus, scrolling and redrawing go on undisturbed. */
function reword(element, language) {
  for (const name of ATTRIBUTES) {
    const attribute = element.getAttributeNode(name);
    if (attribute) change(attribute, "value", inWords(attribute.value, language));
  }
  let [depth, note] = [0, null];
  for (const node of [...element.childNodes]) {
    // A sentence with elements in it has a node for each of its brackets.
    const lone = node instanceof Text && node.length === 16 && node.data.match(MARK);
    if (lone && numberOf(node.data) && !depth++) note = notes[numberOf(node.data)];
    if (!depth) {
      if (node instanceof Text) change(node, "data", inWords(node.data, language));
      else if (node instanceof Element) reword(node, language);
    } else if (lone && !numberOf(node.data) && !--depth) {
      const parts = say(note, language).filter((part) => part);
      const fresh = parts.map((part) => (part instanceof Node ? part : new Text(part)));
      node.after(...fresh);
      undoing.push(() => fresh.map((each) => each.remove()));
      replaced.push(node);
    } else replaced.push(node);
  }
}

function show(language) {
  restore();
  reword(document.documentElement, language);
  // Only now, since a sentence's elements are copied for its new wording.
  for (const node of replaced.splice(0)) {
    if (node instanceof Text) change(node, "data", "");
    else change(node.style, "cssText", "display: none !important");
  }
}

function restore() {
  for (const undo of undoing.reverse()) undo();
  undoing = [];
}

/** Drops a message's own words, and keeps its values. */
const SILENCE = {
  locale: null,
  say({ message }, values) {
    const kept = (parts) => parts.map((part) => (typeof part === "string" ? " " : part));
    const guard = (value) => {
      if (typeof value === "function") return (words) => value(kept(words).map(bare));
      return typeof value === "string" ? Object(value) : value;
    };
    const bare = (part) => (part instanceof String ? String(part) : part);
    const guarded = Object.entries(values).map(([name, value]) => [name, guard(value)]);
    return kept(english(message, Object.fromEntries(guarded)).flat(9)).map(bare);
  },
};

/** As in gettext. */
const keyOf = ({ context = "", message }) => `${context}\x04${message}`;

globalThis.wording = {
  /** The key of each message that this page has used. */
  messages() {
    for (const element of document.querySelectorAll("*")) {
      for (const { nodeValue } of [...element.attributes, ...element.childNodes]) {
        if (nodeValue?.includes("⟦")) adopt(nodeValue);
      }
    }
    return [...new Set(notes.filter((note) => note?.message).map(keyOf))];
  },

  /** Rewords the page until `restore`. */
  show({ tag, locale, rightToLeft, translations }) {
    const format = formatter(locale, rightToLeft);
    const say = (note, values) => format(translations[keyOf(note)] ?? note.message, values);
    show({ locale, say });
    change(document.documentElement, "lang", tag);
    change(document.documentElement, "dir", rightToLeft ? "rtl" : "ltr");
  },

  restore,

  /** `[text, where, is it marked as never translated]` for all that no message accounts for. */
  unaccounted() {
    show(SILENCE);
    const found = [...fleeting].map((text) => [inWords(text, SILENCE), "in passing", false]);
    fleeting.clear();
    // The server's prose is bracketed by the paragraph, and keys are named as they are printed.
    const prose = [...document.querySelectorAll(".prose :is(h1, h2, h3, p, li)")];
    for (const { textContent } of prose)
      found.push([inWords(textContent, SILENCE), "prose", false]);
    const exempt = "script, noscript, textarea, kbd, .prose, [lang]:not(html), [style*=important]";
    for (const element of document.querySelectorAll("title, body *")) {
      if (element.closest(exempt)) continue;
      const where = `${element.closest("[class]")?.getAttribute("class")} ${element.localName}`;
      const texts = [...element.childNodes].filter((node) => node instanceof Text);
      const asItIs = !!element.closest("[translate=no]");
      found.push([texts.map(({ data }) => data).join(" "), where, asItIs]);
      for (const name of ATTRIBUTES) {
        found.push([element.getAttribute(name) ?? "", `${where}[${name}]`, false]);
      }
    }
    restore();
    return found.filter(([text]) => /\p{L}{2}/u.test(text));
  },
};
