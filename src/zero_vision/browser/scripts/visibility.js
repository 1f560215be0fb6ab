// Questions about what a person can see, answered from styles and geometry.

const range = new Range();

function boxOfText(node, start = 0, end = node.length) {
  range.setStart(node, start);
  range.setEnd(node, end);
  return range.getBoundingClientRect();
}

// Transparent, unless it is only waiting to fade in when scrolled to.
function isTransparent(element, style) {
  if (style.opacity !== "0" || element === document.body || !parentOf(element)) return false;
  if (element.getAnimations().some((animation) => animation.playState === "running")) return false;
  const fades = style.transitionDuration !== "0s" || style.animationName !== "none";
  const placed = style.position === "absolute" || style.position === "fixed";
  if (placed || !(fades || style.transform !== "none")) return true;
  return !document.hidden && element.getBoundingClientRect().top < innerHeight;
}

// Text that leaves no mark: too small, clear, or in the colour of its own element's background.
function isInkless(node, style) {
  if (parseFloat(style.fontSize) < 1) return !(parentNode(node) instanceof SVGElement);
  const ink = style.webkitTextFillColor;
  if (!/^rgba\(.*, 0\)$/.test(ink) && ink !== style.backgroundColor) return false;
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return false;
  // A background may be what colours it, and a placed layer of clear text spells the picture below.
  for (let above = parentOf(node), left = 4; above && left--; above = parentOf(above)) {
    const { backgroundImage, backgroundClip, position } = getComputedStyle(above);
    if (backgroundImage !== "none" || backgroundClip.includes("text")) return false;
    if (position === "absolute" && left >= 2) return false;
  }
  return true;
}

const clipsToNothing = (style) =>
  /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);

// A box that is collapsed, clipped to nothing or parked where no scrolling reaches.
function isOutOfSight(element, style, position) {
  const placed = position === "absolute" || position === "fixed";
  const clips = style.overflow !== "visible";
  const isPulled = parseFloat(style.textIndent) <= -999;
  if (!placed && !clips && !isPulled) return false;
  if (element === document.body || !parentOf(element) || style.display === "contents") return false;
  const box = element.getBoundingClientRect();
  if (clips && hasNoRoom(box, style)) return true;
  if (!placed) return isPulled && parseFloat(style.paddingLeft) < 999;
  if (clipsToNothing(style)) return true;
  if (position === "fixed" && !element.offsetParent && box.width > 1 && box.height > 1) {
    return box.right <= 0 || box.left >= innerWidth; // A closed drawer.
  }
  return (
    (parseFloat(style.left) <= -999 && box.right <= 0) ||
    (parseFloat(style.top) <= -999 && box.bottom <= 0)
  );
}

const hasNoRoom = (box, style) =>
  (box.width <= 1 && style.overflowX !== "visible") ||
  (box.height <= 1 && style.overflowY !== "visible");

// The content of a hidden element, parted into what stays hidden and what is still drawn. A
// collapsed box does not clip descendants that are placed against something outside it.
function splitByEscape(hidden, style) {
  const parts = { escaping: [], staying: [] };
  const visit = (element) => {
    const { display, position, opacity } = getComputedStyle(element);
    const isPlaced = position === "fixed" || position === "absolute";
    if (display === "none" || opacity === "0") return void parts.staying.push(element);
    if (isPlaced && element instanceof HTMLElement && !hidden.contains(element.offsetParent))
      return void parts.escaping.push(element);
    open(element);
  };
  const open = (element) => {
    const [escaped, stayed] = [parts.escaping.length, parts.staying.length];
    for (let node = firstChild(rootOf(element) ?? element); node; node = nextSibling(node)) {
      if (nodeType(node) === Node.ELEMENT_NODE) visit(node);
      else parts.staying.push(node);
    }
    if (parts.escaping.length === escaped) parts.staying.splice(stayed, Infinity, element);
  };
  const onlyOverflows =
    style.opacity !== "0" &&
    style.clipPath === "none" &&
    style.clip === "auto" &&
    style.overflow !== "visible";
  if (onlyOverflows && hasNoRoom(hidden.getBoundingClientRect(), style)) open(hidden);
  else parts.staying.push(hidden);
  return parts;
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

const WORD_START =
  /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{Sc}(#@]/u;
const WORD_END = /[\p{L}\p{N}:,;)%]/u;

// Two words with no space between them in the markup, which a margin sets apart on the screen.
function areApart(before, after) {
  if (!WORD_START.test(after.data) || !WORD_END.test(before.data.at(-1))) return false;
  const left = boxOfText(before, before.length - 1);
  const right = boxOfText(after, 0, 1);
  if (right.top >= left.bottom) return true;
  return (
    Math.max(right.left - left.right, left.left - right.right) >
    0.22 * Math.min(left.height, right.height)
  );
}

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
