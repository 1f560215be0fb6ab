// The values of CSS counters. No browser tells them, so they are counted here.

const COUNTER_ARGUMENTS = /^([^\s,]+)(?:, "((?:\\.|[^"\\])*)")?(?:, ([\w-]+))?$/;
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const GREEK = "αβγδεζηθικλμνξοπρστυφχψω";
const ROMAN_DIGITS = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"];

const lettered = (n, letters) =>
  n > 0
    ? lettered(Math.floor((n - 1) / letters.length), letters) + letters[(n - 1) % letters.length]
    : "";

// In ROMAN_DIGITS, a, b and c stand for one, five and ten of a decimal place.
const roman = (n) =>
  [...String(n).padStart(4, "0")]
    .map((digit, place) =>
      ROMAN_DIGITS[digit].replace(
        /./g,
        (sign) => ["m", "cdm", "xlc", "ivx"][place]["abc".indexOf(sign)],
      ),
    )
    .join("");

// Null for a system that is not known.
function numeralOf(n, system) {
  if (system === "decimal") return String(n);
  if (system === "decimal-leading-zero") return String(n).padStart(2, "0");
  const [, size, script] = /^(lower|upper)-(alpha|latin|greek|roman)$/.exec(system) ?? [];
  if (!script) return null;
  if (n < 1 || (script === "roman" && n > 3999)) return String(n);
  const numeral = script === "roman" ? roman(n) : lettered(n, script === "greek" ? GREEK : LATIN);
  return size === "upper" ? numeral.toUpperCase() : numeral;
}

class Counters {
  itemNumbers = new Map();

  // `generating` holds the elements that may have generated text.
  constructor(generating) {
    this.generating = generating;
  }

  // The text of a counter() or counters() with these arguments, or null if it cannot be known.
  text(element, pseudo, written) {
    const [, name, separator, system = "decimal"] = COUNTER_ARGUMENTS.exec(written) ?? [];
    const values = this.values(element, pseudo, name);
    const shown = separator === undefined ? values.slice(-1) : values;
    const numerals = shown.map((value) => numeralOf(value, system));
    return numerals.length && numerals.every(Boolean) ? numerals.join(unescaped(separator)) : null;
  }

  values(element, pseudo, name) {
    if (name === "list-item") return this.numbersOfItems(element);
    if (!this.scopes) {
      this.scopes = { "::marker": new Map(), "::before": new Map(), "::after": new Map() };
      this.count(document.documentElement, []);
    }
    const values = (this.scopes[pseudo].get(element) ?? []).filter((each) => each.name === name);
    return values.map((each) => each.value);
  }

  // The counter that lists keep by themselves, from the outermost list in.
  numbersOfItems(element) {
    const item = element?.closest("li");
    const list = item?.parentElement;
    if (!list) return [];
    if (!this.itemNumbers.has(item)) {
      const items = list.querySelectorAll(":scope > li");
      const shown = [...items].filter((each) => getComputedStyle(each).display !== "none");
      const written = (each, name) => Number.parseInt(attribute(each, name), 10);
      let next = [written(list, "start"), list.reversed ? shown.length : 1].find(Number.isFinite);
      for (const each of shown) {
        next = [written(each, "value"), next].find(Number.isFinite);
        this.itemNumbers.set(each, next);
        next += list.reversed ? -1 : 1;
      }
    }
    return [...this.numbersOfItems(list), this.itemNumbers.get(item) ?? 0];
  }

  // `scope` holds the counters in force, outermost first. One ends with its maker's parent.
  count(element, scope, inherited = 0) {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    advanceCounters(style, scope, inherited);
    const own = scope.length;
    if (localName(element) === "li") this.countPseudo(element, "::marker", scope, own);
    this.countPseudo(element, "::before", scope, own);
    for (let node = firstChild(element); node; node = nextSibling(node)) {
      if (nodeType(node) === Node.ELEMENT_NODE) this.count(node, scope, own);
    }
    this.countPseudo(element, "::after", scope, own);
    scope.length = own;
  }

  countPseudo(element, pseudo, scope, inherited) {
    if (!this.generating.has(element)) return;
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.display === "none") return;
    advanceCounters(style, scope, inherited);
    if (style.content.includes("counter"))
      this.scopes[pseudo].set(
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
