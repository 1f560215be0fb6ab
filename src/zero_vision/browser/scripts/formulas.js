// Formulas, as MathML in nested lists: [tag, attributes, ...children]. document/formulas.py
// writes them out. Most libraries keep real MathML beside their drawing, for screen readers.

const MAX_FORMULA_DEPTH = 40;
const FORMULA_ATTRIBUTES = ["mathvariant", "linethickness", "open", "close", "separators"];

function findFormulas(root, special) {
  findMathLive(root, special);
  for (const found of root.querySelectorAll("math, mjx-container, .katex")) {
    const math = localName(found) === "math" ? found : found.querySelector("math");
    const host = math === found ? drawingOf(math) : found;
    if (special.has(host)) continue;
    special.set(host, () => {
      const source = math?.querySelector('annotation[encoding="application/x-tex"]')?.textContent;
      const mathml = math
        ? fromMathml(math, 0)
        : localName(found) === "mjx-container"
          ? fromMathJax(found, 0)
          : fromKatex(found, 0);
      const isBlock = math
        ? attribute(math, "display") === "block"
        : matches(found, "[display=true], .katex-display > *");
      return [
        "math",
        isBlock ? "block" : "inline",
        { mathml, latex: source ?? attribute(math ?? found, "alttext") ?? undefined },
      ];
    });
  }
}

// The element that holds both a hidden <math> and the picture of it, or else the <math> itself.
function drawingOf(math) {
  const wrapper = math.parentElement;
  const host = wrapper?.parentElement;
  if (!host || wrapper.childElementCount !== 1) return math;
  const others = [...host.childNodes].filter(
    (node) => node !== wrapper && (node instanceof Element || node.textContent.trim()),
  );
  const isPicture = (node) => node instanceof Element && attribute(node, "aria-hidden") === "true";
  return others.length && others.every(isPicture) && isShut(wrapper, getComputedStyle(wrapper))
    ? host
    : math;
}

function fromMathml(element, depth) {
  if (depth > MAX_FORMULA_DEPTH) return ["mtext", {}, element.textContent];
  const attributes = Object.fromEntries(
    FORMULA_ATTRIBUTES.map((name) => [name, attribute(element, name) ?? undefined]),
  );
  const children = [...element.childNodes].map((node) =>
    node instanceof Text ? node.data : node instanceof Element ? fromMathml(node, depth + 1) : "",
  );
  return [localName(element), attributes, ...children];
}

// MathJax names each of its elements, in HTML or SVG, after the MathML that it draws.
function mathJaxTag(element) {
  const tag =
    attribute(element, "data-mml-node") ??
    /^mjx-(m(?!id$|ark$)\w+|texatom)$/.exec(localName(element))?.[1];
  return tag?.toLowerCase();
}

function fromMathJax(element, depth) {
  const tag = mathJaxTag(element) ?? "mrow";
  if (/^m([inos]|text)$/.test(tag) || depth > MAX_FORMULA_DEPTH)
    return [tag, {}, mathJaxLetters(element)];
  const parts = [];
  const gather = (parent) => {
    for (const child of parent.children) {
      const isFrame = tag === "munderover" && localName(parent) === "mjx-box";
      if (mathJaxTag(child) && !isFrame) parts.push(child);
      else if (localName(child) !== "mjx-surd") gather(child);
    }
  };
  gather(element);
  // The parts stand in the order in which they are drawn.
  const middle = (part) =>
    part.getBoundingClientRect().top + part.getBoundingClientRect().height / 2;
  const isSvg = element instanceof SVGElement;
  if (isSvg && /^m(sqrt|root)$/.test(tag)) parts.pop(); // The radical sign.
  if (!isSvg && tag === "mroot") parts.reverse();
  if (!isSvg && tag === "mover") parts.reverse();
  if (!isSvg && tag === "munderover" && element.querySelector(":scope > mjx-over"))
    parts.push(parts.shift());
  if (
    /^m(subsup|underover)$/.test(tag) &&
    parts.length === 3 &&
    middle(parts[1]) < middle(parts[2])
  )
    parts.push(...parts.splice(1, 1));
  const hasNoRule =
    tag === "mfrac" && !element.querySelector(":scope > rect, :scope > * > mjx-dbox mjx-line");
  return [
    tag,
    hasNoRule ? { linethickness: "0" } : {},
    ...parts.map((part) => fromMathJax(part, depth + 1)),
  ];
}

function mathJaxLetters(token) {
  const glyphs = token.querySelectorAll("[data-c], text, [class*=mjx-c], mjx-utext");
  const letters = [...glyphs].map((glyph) => {
    const code =
      attribute(glyph, "data-c") ?? /\bmjx-c([0-9A-F]+)\b/.exec(attribute(glyph, "class"))?.[1];
    return code ? String.fromCodePoint(parseInt(code, 16)) : glyph.textContent;
  });
  // Italic is the ordinary look of a variable, not another letter.
  return (letters.join("") || token.textContent).replace(
    /[\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}ℎ]/gu,
    (letter) => letter.normalize("NFKC"),
  );
}

// KaTeX with no MathML. It stacks the parts of a fraction or a script from the bottom up.
function fromKatex(element, depth) {
  if (!element.firstElementChild || depth > MAX_FORMULA_DEPTH) {
    const text = element.textContent.replaceAll("\u200b", "");
    return [
      matches(element, ".mbin, .mrel, .mpunct, .mopen, .mclose")
        ? "mo"
        : /^[\d.]+$/.test(text)
          ? "mn"
          : "mi",
      {},
      text,
    ];
  }
  const read = (part) => fromKatex(part, depth + 1);
  const layersOf = (stack) =>
    [...(stack.querySelector(".vlist")?.children ?? [])].filter((layer) =>
      layer.textContent.trim(),
    );
  const layers = layersOf(element);
  if (matches(element, ".mfrac") && layers.length === 2) {
    return [
      "mfrac",
      element.querySelector(".frac-line") ? {} : { linethickness: "0" },
      read(layers[1]),
      read(layers[0]),
    ];
  }
  if (matches(element, ".accent") && layers.length === 2) return ["mover", {}, ...layers.map(read)];
  if (matches(element, ".sqrt")) {
    const [index, body] = [":scope > .root", ":scope > .vlist-t"].map((part) =>
      element.querySelector(part),
    );
    if (body) return index ? ["mroot", {}, read(body), read(index)] : ["msqrt", {}, read(body)];
  }
  if (matches(element, ".op-limits") && layers.length > 1) {
    const base = layers.findIndex((layer) => !layer.querySelector(":scope > .sizing"));
    const limits = layers.filter((_, index) => index !== base).map(read);
    if (base >= 0)
      return [
        limits.length > 1 ? "munderover" : base ? "munder" : "mover",
        {},
        read(layers[base]),
        ...limits,
      ];
  }
  if (matches(element, ".mtable")) {
    const columns = [...element.querySelectorAll(":scope > [class^=col-align]")].map(layersOf);
    const rows = (columns[0] ?? []).map((_, row) =>
      columns.map((column) => ["mtd", {}, column[row] ? read(column[row]) : ""]),
    );
    return ["mtable", {}, ...rows.map((cells) => ["mtr", {}, ...cells])];
  }
  const parts = [];
  for (const child of element.childNodes) {
    if (!(child instanceof Element)) parts.push(["mi", {}, child.textContent]);
    else if (!matches(child, ".msupsub")) parts.push(read(child));
    else {
      const scripts = layersOf(child).map(read);
      const tag =
        scripts.length > 1
          ? "msubsup"
          : child.querySelector(":scope > .vlist-t2")
            ? "msub"
            : "msup";
      parts.push([tag, {}, ["mrow", {}, ...parts.splice(0)], ...scripts]);
    }
  }
  return ["mrow", {}, ...parts];
}
