// Text that ::before, ::after and ::marker add.

// A selector for all that may have text from them; asking every element is slow.
function generatingSelector() {
  const selectors = [];
  const scan = (rules, nested) => {
    for (const rule of rules) {
      if (rule.styleSheet) scan(rule.styleSheet.cssRules, nested);
      if (
        /[!#-&(-~\u00a1-\ud7ff]/.test(rule.style?.content?.replace(/^(none|normal)$/, "") ?? "")
      ) {
        if (nested || !rule.selectorText) throw new Error("relative selector");
        const plain = rule.selectorText.replace(/(^|[\s>+~,])::?(before|after|marker)/g, "$1*");
        selectors.push(plain.replace(/::?(before|after|marker)/g, ""));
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
const unescaped = (quoted = "") =>
  quoted.replace(
    /\\([0-9a-f]{1,6}) ?|\\(.)/g,
    (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)),
  );

const LEAST_REEL_LINES = 10;

class Generated {
  constructor() {
    const selector = generatingSelector();
    this.likely = new Set(selector ? document.querySelectorAll(selector) : []);
    this.counters = new Counters(this.likely);
  }

  // `previous` is the text before it on its line, if any.
  text(element, pseudo, previous) {
    const style = getComputedStyle(element, pseudo);
    const content = style.content;
    if (!/"|counter/.test(content) || style.display === "none") return "";
    if (style.visibility !== "visible" || style.opacity === "0" || style.fontSize === "0px")
      return "";
    const text = this.spelled(element, pseudo, content);
    if (!text || style.transform.startsWith("matrix(0, 0, 0, 0,")) return "";
    if (numbersCodeLine(text, element, pseudo, style, previous)) return "";
    const lines = text.split("\n");
    if (lines.length >= LEAST_REEL_LINES && isOneLineWindow(element))
      return lineOfReel(element, pseudo, style, lines);
    const isApart =
      style.display !== "inline" || parseFloat(style.marginRight) || parseFloat(style.paddingRight);
    const touches = style.display.startsWith("inline") && !(isApart && content.includes("counter"));
    return text.trim() && !touches ? ` ${text} ` : text;
  }

  // Icon-font glyphs are left out, and so are a code block's line numbers.
  spelled(element, pseudo, content) {
    let text = "";
    for (const [token, call, values, quoted] of content.matchAll(CONTENT_TOKEN)) {
      if (token === "/") break;
      const part = call?.startsWith("counter")
        ? this.counters.text(element, pseudo, values)
        : unescaped(quoted);
      if (part === null || (call && matches(element, "pre *, code *"))) return "";
      text += part;
    }
    return text.replace(/\p{Co}/gu, "");
  }

  // The marker of a list's item, if the page spells it out. `type` is its list-style-type.
  marker(item, type, isInShadow) {
    const mayHaveOwn = type !== "none" && (isInShadow || this.likely.has(item));
    const own = mayHaveOwn ? getComputedStyle(item, "::marker").content : "";
    const content = /"|counter/.test(own) ? own : type.startsWith('"') && type;
    return (content && this.spelled(item, "::marker", content).trim()) || undefined;
  }

  // A marker that hangs from an empty box before the item's text, as in Quill.
  hangingMarker(item, isInShadow) {
    const box = firstChild(item);
    const isEmpty = box instanceof Element && !firstChild(box) && nextSibling(box);
    if (!isEmpty || !(isInShadow || this.likely.has(box)) || rootOf(box)) return undefined;
    const hangs =
      matches(box, "span, i") &&
      getComputedStyle(box).position === "absolute" &&
      box.checkVisibility({ opacityProperty: true });
    if (!hangs || !item.textContent.trim()) return undefined;
    return (this.text(box, "::before") + this.text(box, "::after")).trim() || undefined;
  }

  // The label that CSS writes on a checkbox or a radio that is drawn as a button or a tab.
  caption(input) {
    if (!attribute(input, "aria-label") || getComputedStyle(input).appearance !== "none") return "";
    const text = this.text(input, "::before") + this.text(input, "::after");
    return /[\p{L}\p{N}]/u.test(text) ? `${text} ` : "";
  }
}

// A number that opens a line of code, or is placed beside it. One that follows it is a callout.
function numbersCodeLine(text, element, pseudo, style, previous) {
  if (!/^\s*\d+\s*$/.test(text) || !matches(element, "pre *")) return false;
  const opensLine = pseudo === "::before" && (!previous || previous.data.endsWith("\n"));
  return opensLine || style.position === "absolute";
}

function isOneLineWindow(element) {
  const { overflowY, fontSize } = getComputedStyle(element);
  const windows = /hidden|clip/.test(overflowY) ? element : parentOf(element);
  return (
    /hidden|clip/.test(getComputedStyle(windows ?? element).overflowY) &&
    windows.offsetHeight < 2 * parseFloat(fontSize)
  );
}

// A counter that slides a column of all its values past a window. daisyUI crops two columns to
// make one number, which it keeps in a property.
function lineOfReel(element, pseudo, style, lines) {
  const other = getComputedStyle(element, pseudo === "::before" ? "::after" : "::before");
  if (other.content === style.content) {
    const value = style.getPropertyValue("--value") || attribute(element, "aria-label");
    return pseudo === "::before" ? (value ?? "") : "";
  }
  const shift = (parseFloat(style.top) || 0) + new DOMMatrix(style.transform).m42;
  const pitch = parseFloat(style.lineHeight) || parseFloat(style.fontSize);
  return lines[Math.round(-shift / pitch)] ?? "";
}
