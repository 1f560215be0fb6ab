// MathLive's drawing of a formula, as MathML. Like KaTeX, it stacks parts from the bottom up.

function findMathLive(root, special) {
  for (const found of root.querySelectorAll(".ML__latex"))
    special.set(found, () => ["math", "inline", { mathml: fromMathLive(found, 0) }]);
}

const stackOf = (element) =>
  [...(element.querySelector(".ML__vlist")?.children ?? [])].filter((layer) =>
    layer.textContent.trim(),
  );

function mathLiveToken(written) {
  const text = written.replaceAll("\u200b", "");
  return [/^[\d.]+$/.test(text) ? "mn" : /\p{L}/u.test(text) ? "mi" : "mo", {}, text];
}

function fromMathLive(element, depth) {
  if (!element.firstElementChild || depth > MAX_FORMULA_DEPTH)
    return mathLiveToken(element.textContent);
  const read = (part) => fromMathLive(part, depth + 1);
  if (matches(element, ".ML__mtable")) {
    const columns = [...element.querySelectorAll(":scope > [class^=col-align]")].map(stackOf);
    const cellsAt = (row) => columns.map((each) => ["mtd", {}, each[row] ? read(each[row]) : ""]);
    return ["mtable", {}, ...(columns[0] ?? []).map((_, row) => ["mtr", {}, ...cellsAt(row)])];
  }
  if (matches(element, ".ML__vlist-t")) return fromMathLiveStack(element, read);
  const parts = [];
  let index = null;
  for (const child of element.children) {
    if (matches(child, ".ML__text")) {
      if (parts.at(-1)?.[0] !== "mtext") parts.push(["mtext", {}, ""]);
      parts.at(-1)[2] += child.textContent;
      continue;
    }
    if (!child.textContent.trim() || matches(child, ".ML__sqrt-sign")) continue;
    if (matches(child, ".ML__sqrt-index")) index = read(child);
    else if (matches(child, ".ML__sqrt-sign + *")) {
      parts.push(index ? ["mroot", {}, read(child), index] : ["msqrt", {}, read(child)]);
      index = null;
    } else if (matches(child, ".ML__msubsup")) {
      const scripts = stackOf(child).map(read);
      const isLow = !!child.querySelector(":scope > .ML__vlist-t2");
      const tag = scripts.length > 1 ? "msubsup" : isLow ? "msub" : "msup";
      parts.push([tag, {}, parts.pop() ?? ["mrow", {}], ...scripts]);
    } else {
      const part = read(child);
      // Each digit has an element of its own.
      if (part[0] === "mn" && parts.at(-1)?.[0] === "mn") parts.at(-1)[2] += part[2];
      else parts.push(part);
    }
  }
  return parts.length === 1 ? parts[0] : ["mrow", {}, ...parts];
}

function fromMathLiveStack(stack, read) {
  const layers = stackOf(stack);
  const parts = layers.map(read);
  if (matches(stack, ".ML__mfrac > *") && parts.length === 2) {
    const hasRule = !!layers[0].parentElement.querySelector(":scope > * > .ML__frac-line");
    return ["mfrac", hasRule ? {} : { linethickness: "0" }, parts[1], parts[0]];
  }
  if (parts.length < 2 || parts.length > 3) return ["mrow", {}, ...parts];
  // Limits are set smaller than what they belong to, and an accent comes after its letter.
  const isBase = (layer) => !layer.querySelector(':scope > [style*="font-size"]');
  const base = Math.max(layers.findIndex(isBase), 0);
  const tag = parts.length > 2 ? "munderover" : base ? "munder" : "mover";
  return [tag, {}, parts[base], ...parts.toSpliced(base, 1)];
}
