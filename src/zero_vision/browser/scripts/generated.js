// Text that ::before and ::after add, with the CSS counters that number headings and figures.

// A selector for all that may have text from ::before or ::after; asking every element is slow.
function generatingSelector() {
  const selectors = [];
  const scan = (rules, nested) => {
    for (const rule of rules) {
      if (rule.styleSheet) scan(rule.styleSheet.cssRules, nested);
      if (
        /[!#-&(-~\u00a1-\ud7ff]/.test(rule.style?.content?.replace(/^(none|normal)$/, "") ?? "")
      ) {
        if (nested || !rule.selectorText) throw new Error("relative selector");
        const plain = rule.selectorText.replace(/(^|[\s>+~,])::?(before|after)/g, "$1*");
        selectors.push(plain.replace(/::?(before|after)/g, ""));
      }
      if (rule.cssRules?.length)
        scan(rule.cssRules, nested || "selectorText" in rule || "start" in rule);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      scan(sheet.cssRules, false);
    }
  } catch {
    return "*"; // Also the way out for another origin's sheet, whose rules cannot be listed.
  }
  return selectors.length ? `:is(${selectors.join()})` : null;
}

// A function with its arguments, a quoted string, or the "/" before the alternative text.
const CONTENT_TOKEN = /([\w-]+)\(((?:"(?:\\.|[^"\\])*"|[^)"])*)\)|"((?:\\.|[^"\\])*)"|\//g;
const COUNTER_ARGUMENTS = /^([^\s,]+)(?:, "((?:\\.|[^"\\])*)")?(?:, ([\w-]+))?$/;
const letter = (before) => (n) => (n > 0 && n <= 26 ? String.fromCharCode(before + n) : null);
const NUMERALS = new Map(
  Object.entries({
    decimal: String,
    "decimal-leading-zero": (n) => String(n).padStart(2, "0"),
    "lower-alpha": letter(96),
    "lower-latin": letter(96),
    "upper-alpha": letter(64),
    "upper-latin": letter(64),
  }),
);

const unescaped = (quoted = "") =>
  quoted.replace(
    /\\([0-9a-f]{1,6}) ?|\\(.)/g,
    (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)),
  );

class Generated {
  constructor() {
    const selector = generatingSelector();
    this.likely = new Set(selector ? document.querySelectorAll(selector) : []);
  }

  // Icon-font glyphs are left out, and so are a code block's line numbers.
  text(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    const content = style.content;
    if (!/"|counter/.test(content) || style.display === "none") return "";
    if (style.visibility !== "visible" || style.opacity === "0" || style.fontSize === "0px")
      return "";
    let text = "";
    for (const [token, call, values, quoted] of content.matchAll(CONTENT_TOKEN)) {
      if (token === "/") break;
      const part = call?.startsWith("counter")
        ? this.number(element, pseudo, values)
        : unescaped(quoted);
      if (part === null || (call && matches(element, "pre *, code *"))) return "";
      text += part;
    }
    text = text.replace(/\p{Co}/gu, "");
    const isApart =
      style.display !== "inline" || parseFloat(style.marginRight) || parseFloat(style.paddingRight);
    const touches = style.display.startsWith("inline") && !(isApart && content.includes("counter"));
    return text.trim() && !touches ? ` ${text} ` : text;
  }

  // Null if it cannot be known. No browser tells a counter's value, so it is counted here.
  number(element, pseudo, written) {
    const [, name, separator, system = "decimal"] = COUNTER_ARGUMENTS.exec(written) ?? [];
    if (!this.counters) {
      this.counters = { "::before": new Map(), "::after": new Map() };
      this.count(document.documentElement, []);
    }
    const values = (this.counters[pseudo].get(element) ?? []).filter((each) => each.name === name);
    const shown = separator === undefined ? values.slice(-1) : values;
    const numerals = shown.map((each) => NUMERALS.get(system)?.(each.value));
    return numerals.length && numerals.every(Boolean) ? numerals.join(unescaped(separator)) : null;
  }

  // `scope` holds the counters in force, outermost first. One ends with its maker's parent.
  count(element, scope, inherited = 0) {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    advanceCounters(style, scope, inherited);
    const own = scope.length;
    this.countPseudo(element, "::before", scope, own);
    for (let node = firstChild(element); node; node = nextSibling(node)) {
      if (nodeType(node) === Node.ELEMENT_NODE) this.count(node, scope, own);
    }
    this.countPseudo(element, "::after", scope, own);
    scope.length = own;
  }

  countPseudo(element, pseudo, scope, inherited) {
    if (!this.likely.has(element)) return;
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.display === "none") return;
    advanceCounters(style, scope, inherited);
    if (style.content.includes("counter"))
      this.counters[pseudo].set(
        element,
        scope.map((each) => ({ ...each })),
      );
  }
}

// The first `inherited` counters of the scope were made by ancestors, and the rest by siblings.
function advanceCounters(style, scope, inherited) {
  for (const property of ["counterReset", "counterIncrement", "counterSet"]) {
    if (style[property] === "none") continue;
    for (const [, name, amount] of style[property].matchAll(/(\S+) (-?\d+)/g)) {
      let at = scope.findLastIndex((each) => each.name === name);
      if (at < 0 || (property === "counterReset" && at < inherited))
        at = scope.push({ name, value: 0 }) - 1;
      scope[at].value = Number(amount) + (property === "counterIncrement" ? scope[at].value : 0);
    }
  }
}
