// The part of ICU MessageFormat that the catalogues use: `{name}`, `plural`, `selectordinal`,
// `select`, `#` and `<tag>…</tag>`. The site takes no packages, as it runs with no Node, so a test
// compares this with FormatJS on every message.

/** @typedef {Child | true | ((children: Child[]) => Child)} Value
 * @typedef {Record<string, Value>} Values
 * @typedef {string | {name: string, kind?: string, branches?: Record<string, Part[]>}} Part */

/** @param {string} message @returns {Part[]} */
function parse(message) {
  let at = 0;
  /** @param {RegExp} pattern */
  const take = (pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(message);
    if (found) at = pattern.lastIndex;
    return found;
  };
  /** Reads up to the end of a branch or a tag. @returns {Part[]} */
  const sequence = () => {
    const parts = [];
    while (at < message.length && !take(/\}|<\/\w+>/y)) parts.push(part());
    return parts;
  };
  /** @returns {Part} */
  const part = () => {
    const [text, tag, name, kind] = /** @type {string[]} */ (
      take(/<(\w+)>|\{(\w+)(?:\}|,\s*(\w+),)|#|.[^{}<#]*/sy)
    );
    if (tag) return { name: tag, kind: "tag", branches: { other: sequence() } };
    if (!kind) return name ? { name } : text;
    /** @type {Record<string, Part[]>} */
    const branches = {};
    for (;;) {
      const choice = take(/\s*(?:([=\w-]+)\s*\{|\})/y)?.[1];
      if (!choice) return { name, kind, branches };
      branches[choice] = sequence();
    }
  };
  return sequence();
}

/** @param {string} locale @param {boolean} rightToLeft
 * @returns {(message: string, values: Values) => Child[]} */
export function formatter(locale, rightToLeft) {
  /** @type {Map<string, Part[]>} */
  const parsed = new Map();
  const numbers = new Intl.NumberFormat(locale);
  /** @type {Record<string, Intl.PluralRules>} */
  const rules = {
    plural: new Intl.PluralRules(locale),
    selectordinal: new Intl.PluralRules(locale, { type: "ordinal" }),
  };

  /** @param {Part[]} parts @param {Values} values @param {string} count @returns {Child[]} */
  const fill = (parts, values, count) =>
    parts.flatMap((part) => {
      if (typeof part === "string") return part === "#" ? count : part;
      const { name, kind = "", branches } = part;
      const value = /** @type {any} */ (values[name]);
      if (!branches) {
        if (typeof value === "number") return numbers.format(value);
        // Isolated, so that a name or a time does not reorder the words around it.
        return rightToLeft && typeof value === "string" ? `\u2068${value}\u2069` : value;
      }
      if (kind === "tag") return value(fill(branches.other, values, count));
      if (kind === "select") return fill(branches[value] ?? branches.other, values, count);
      const branch = branches[`=${value}`] ?? branches[rules[kind].select(value)];
      return fill(branch ?? branches.other, values, numbers.format(value));
    });

  return (message, values) => {
    // A long message is wrapped in the source.
    const parts = parsed.get(message) ?? parse(message.replace(/\s*\n\s*/g, " "));
    parsed.set(message, parts);
    return fill(parts, values, "#");
  };
}
