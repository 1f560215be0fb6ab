// Questions about what a person can see, answered from styles and geometry.

const range = new Range();

function boxOfText(node, start = 0, end = node.length) {
  range.setStart(node, start);
  range.setEnd(node, end);
  return range.getBoundingClientRect();
}

const CLEAR = /^rgba\(.*, 0\)$|\/ 0\)$/;

// Text that leaves no mark: too small, clear, or in the colour of its own element's background.
function isInkless(node, style) {
  if (parseFloat(style.fontSize) < 1) return !(parentNode(node) instanceof SVGElement);
  const ink = style.webkitTextFillColor;
  if (!CLEAR.test(ink) && ink !== style.backgroundColor) return false;
  if (parentNode(node) instanceof SVGElement)
    return [style.fill, style.stroke].every((paint) => paint === "none" || CLEAR.test(paint));
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return false;
  // A background may be what colours it, and a placed layer of clear text spells the picture below.
  for (let above = parentOf(node), left = 4; above && left--; above = parentOf(above)) {
    const { backgroundImage, backgroundClip, position } = getComputedStyle(above);
    if (backgroundImage !== "none" || backgroundClip.includes("text")) return false;
    if (position === "absolute" && left >= 2) return false;
  }
  return true;
}

const encloses = (outer, inner) =>
  inner.left > outer.left - 2 &&
  inner.top > outer.top - 2 &&
  inner.right < outer.right + 2 &&
  inner.bottom < outer.bottom + 2;

// A number within code that selecting the code leaves out.
function isLineNumber(node, style) {
  if (!/^\s*\d+\s*$/.test(node.data) || style.userSelect !== "none") return false;
  const code = parentOf(parentOf(node))?.closest("pre, code");
  return !!code && getComputedStyle(code).userSelect !== "none";
}

// A word that an icon font draws as a picture.
const isIconName = (node, style) =>
  /^[a-z\d_]+$/.test(node.data) &&
  !nextSibling(node) &&
  /^"?Material (Icons|Symbols)/.test(style.fontFamily);

const UNBOUNDED = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };

// A page that may not scroll sideways cuts off what passes the window's edges.
function pageBounds() {
  const overflows = [document.documentElement, document.body].map(
    (each) => each && getComputedStyle(each).overflowX,
  );
  const cuts = /hidden|clip/.test(overflows.find((overflow) => overflow !== "visible"));
  const flow = cuts ? { ...UNBOUNDED, left: 0, right: innerWidth } : UNBOUNDED;
  return { flow, placed: flow };
}

// The bounds that cut off an element's content: `flow` for ordinary children, `placed` for
// absolutely positioned ones. What can be scrolled to is not cut off.
function boundsWithin(element, style, outer) {
  let flow = { fixed: UNBOUNDED, absolute: outer.placed }[style.position] ?? outer.flow;
  const isBox = !["inline", "contents"].includes(style.display);
  if (style.overflow !== "visible" && isBox && element !== document.body && parentOf(element)) {
    const box = element.getBoundingClientRect();
    const left = box.left + parseFloat(style.borderLeftWidth);
    const right = box.right - parseFloat(style.borderRightWidth);
    const top = box.top + parseFloat(style.borderTopWidth);
    const bottom = box.bottom - parseFloat(style.borderBottomWidth);
    const ellipsis = style.textOverflow === "ellipsis";
    flow = { ...flow, ellipsis: ellipsis || style.webkitLineClamp !== "none" };
    if (/hidden|clip/.test(style.overflowX) || ellipsis) {
      flow.left = Math.max(flow.left, left);
      flow.right = Math.min(flow.right, ellipsis ? right - parseFloat(style.paddingRight) : right);
    } else if (style.overflowX !== "visible") {
      Object.assign(flow, { left: -Infinity, right: Infinity });
    }
    if (/hidden|clip/.test(style.overflowY)) {
      Object.assign(flow, { top: Math.max(flow.top, top), bottom: Math.min(flow.bottom, bottom) });
    } else if (style.overflowY !== "visible") {
      Object.assign(flow, { top: -Infinity, bottom: Infinity });
    }
  }
  const contains = style.position !== "static" || style.transform !== "none";
  return { flow, placed: contains ? flow : outer.placed };
}

// Record in `attributes.clipped` by how many pixels the bounds cut the text on each side.
function noteClipping(node, bounds, attributes) {
  if (bounds === UNBOUNDED || !node.data.trim()) return;
  const start = node.data.search(/\S/);
  const box = boxOfText(node, start, node.data.trimEnd().length);
  // A line's box is taller than its letters, so a tight line height alone cuts nothing.
  const slack = boxOfText(node, start, start + 1).height / 4;
  /** @type {[string, number, number][]} */
  const cuts = [
    ["right", box.right - bounds.right, 0.5],
    ["left", bounds.left - box.left, 0.5],
    ["bottom", box.bottom - bounds.bottom, slack],
    ["top", bounds.top - box.top, slack],
  ];
  for (const [side, pixels, allowed] of cuts) {
    if (box.width && pixels > allowed) {
      attributes.clipped ??= {};
      attributes.clipped[side] = Math.max(attributes.clipped[side] ?? 0, Math.round(pixels));
      attributes.ellipsis ||= bounds.ellipsis;
    }
  }
}
