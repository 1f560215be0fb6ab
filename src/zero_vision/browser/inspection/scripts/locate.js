// Where a phrase is drawn.

const MATCH_CONTEXT_CHARS = 40;
const PICKED_INPUTS = /^(?:date|time|datetime-local|month|week|color|range)$/;

// A match has its pieces, each a run with the start and end of its share, and its context.
function locateText(scene, pattern, scope) {
  const runs = [
    ...scene.runs.filter((run) => isLegible(run) && !isListBox(run.part)),
    ...captionsOf(scene),
  ]
    .filter((run) => isInScope(run.part, scope))
    .sort((a, b) => a.order - b.order);
  let whole = "";
  const starts = runs.map((run, at) => {
    // A line break in the markup is a space. Here one stands only between blocks.
    const last = runs[at - 1]?.part;
    if (run.part.block !== last?.block) whole += last && shareControl(run.part, last) ? " " : "\n";
    else if (run.isApart) whole += " ";
    const start = whole.length;
    whole += run.text.replaceAll("\n", " ");
    return start;
  });
  const found = [];
  let first = 0;
  for (const match of whole.matchAll(pattern)) {
    const [start, end] = [match.index, match.index + match[0].length];
    while (starts[first] + runs[first].text.length <= start) first++;
    const pieces = [];
    for (let at = first; starts[at] < end; at++) {
      const to = Math.min(end - starts[at], runs[at].text.length);
      pieces.push({ run: runs[at], from: Math.max(start - starts[at], 0), to });
    }
    found.push({ pieces, whole, start, end });
  }
  return found;
}

// The words of a button or a link are one label, though each may be a flex item.
const controlOf = (part) =>
  part &&
  (part.known.control ??= matches(part.element, CONTROLS) ? part : controlOf(part.parent) || false);
const shareControl = (a, b) => !!controlOf(a) && controlOf(a).contains(b);

function isLegible({ part, lines }) {
  for (let each = part.clipper; each; each = each.outerClipper) if (isCollapsed(each)) return false;
  const isParked = (line) => line.right + scrollX < -500 && part.style.direction !== "rtl";
  const { pin } = part;
  if (pin?.position === "fixed" && (pin.rect.right <= 0 || pin.rect.left >= innerWidth))
    return false;
  return lines.length > 0 && !(lines.every(isParked) && !part.nearest((each) => each.scrolls));
}

// Text that stands for a whole element: a picture's description, a field's, or an option's.
function captionsOf(scene) {
  const captions = [
    ...scene.images.map((part) => ({ part, text: part.element.alt })),
    ...scene.fields.map((part) => ({ part, text: fieldCaption(part) })),
    ...scene.fields.filter(isListBox).flatMap(optionCaptions),
  ];
  return captions
    .filter(({ part, text }) => text && hasArea(part.rect))
    .map(({ part, text }) => ({ part, text, order: part.order, isApart: true, lines: [part.rect] }))
    .filter(isLegible);
}

// A hint, or a value that Chrome draws in its own way. Each is as the page's text gives it.
function fieldCaption({ element, style }) {
  if (element.files) return [...element.files].map((file) => file.name).join(", ");
  if (element.type === "image") return element.alt;
  if (element.type === "reset" && !element.hasAttribute("value")) return "Reset";
  if (!element.value) return element.placeholder;
  return PICKED_INPUTS.test(element.type) && !isSecret(element, style) && element.value;
}

const isListBox = ({ element }) =>
  element instanceof HTMLSelectElement && (element.size || (element.multiple ? 4 : 1)) > 1;

const optionCaptions = (list) =>
  [...list.element.options].map((option) => ({
    part: new Part(option, getComputedStyle(option), "block", list, list.order),
    text: option.label,
  }));

function describeMatch({ pieces, whole, start, end }) {
  const rects = pieces
    .flatMap(({ run, from, to }) =>
      run.node ? [...rectsOfText(run.node, from, to)] : run.part.rect,
    )
    .map(plainRect);
  // The middle of a box around two lines may be on neither, so a wrapped match gives its first.
  const [first = pieces[0].run.part.rect] = rects.filter(hasArea);
  const isOnLine = (rect) =>
    hasArea(rect) && centreOf(rect)[1] < first.bottom && rect.bottom > first.top;
  const rect = rects.filter(isOnLine).reduce(rectAround, first);
  const { part } = pieces[0].run;
  const holder = part.nearest((above) => above.contains(pieces.at(-1).run.part));
  const tidy = (text) => text.replace(/[\xad\u200b\u2060\ufeff]/g, "").replace(/\s+/g, " ");
  const before = whole.slice(Math.max(start - MATCH_CONTEXT_CHARS, 0), start);
  const after = whole.slice(end, end + MATCH_CONTEXT_CHARS);
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  let shown = sharedRect(rect, view);
  for (let each = part.clipper; each; each = each.outerClipper)
    shown = sharedRect(shown, each.clip);
  return {
    text: tidy(whole.slice(start, end)),
    before: tidy(before.includes("\n") ? before.split("\n").at(-1) : `…${before}`).trimStart(),
    after: tidy(
      after.includes("\n") || end + after.length === whole.length
        ? after.split("\n")[0]
        : `${after}…`,
    ).trimEnd(),
    selector: selectorOf(
      holder.nearest((above) => above.display !== "contents" && localName(above.element) !== "slot")
        .element,
    ),
    rect,
    isInView: holdsPoint(shown, ...centreOf(rect)),
  };
}
