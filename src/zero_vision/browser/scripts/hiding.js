// Boxes that surely do not show: shrunk, cut away, turned around, parked or slid out of a window.

const clipsToNothing = (style) =>
  /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);

const isAnimating = (element) =>
  element.getAnimations().some((animation) => animation.playState === "running");

// Scaled or cut to nothing, or with its back turned.
function isShapedAway(element, style, position) {
  const { transform, scale, clipPath } = style;
  if (scale !== "none" && /^(\S+ )?0( |$)/.test(scale)) return true;
  if (clipPath !== "none" && leavesNothing(clipPath, element)) return true;
  const matrix = transform === "none" ? null : new DOMMatrix(transform);
  if (matrix?.is2D && matrix.a * matrix.d === matrix.b * matrix.c) return true;
  return (position === "absolute" || matrix?.is2D === false) && showsItsBack(element, style);
}

function leavesNothing(clipPath, element) {
  const [, shape, values] = /^(\w+)\(([^()]*?)(?: ?(?:round|at) [^()]*)?\)$/.exec(clipPath) ?? [];
  if (shape === "circle" || shape === "ellipse") return /(^| )0(px|%)/.test(values);
  if (shape === "polygon") {
    const points = values.split(", ").map((point) => point.split(" "));
    const isLevel = (axis) =>
      new Set(points.map((point) => point[axis]?.replace(/^0%/, "0px"))).size === 1;
    return isLevel(0) || isLevel(1);
  }
  if (shape !== "inset") return false;
  const [top, right = top, bottom = top, left = right] = values.split(" ");
  const meet = (size, ...sides) =>
    size > 0 &&
    sides.reduce((sum, side) => sum + parseFloat(side) * (/%/.test(side) ? size / 100 : 1), 0) >
      size - 0.01;
  return meet(element.offsetHeight, top, bottom) || meet(element.offsetWidth, left, right);
}

// One face of a card, which turns with the ancestors that share its 3D space.
function showsItsBack(face, style) {
  if (style.backfaceVisibility !== "hidden" || style.transformStyle !== "flat") return false;
  const matrix = new DOMMatrix();
  for (let above = face; above; above = parentOf(above)) {
    const { transform, transformStyle, rotate, overflow } = getComputedStyle(above);
    if (above !== face && transformStyle === "flat") break;
    if (above !== face && (overflow !== "visible" || isAnimating(above))) return false;
    if (/[xy] |\d \S+ /.test(rotate)) return false;
    matrix.preMultiplySelf(new DOMMatrix(transform));
  }
  return matrix.inverse().m33 < -0.01;
}

const isPulledAside = (style) => parseFloat(style.textIndent) <= -999;

// A box that is collapsed, clipped to nothing or parked where no scrolling reaches.
function isOutOfSight(element, style, position, clips = style.overflow !== "visible") {
  const placed = position === "absolute" || position === "fixed";
  const isPulled = isPulledAside(style);
  if (!placed && !clips && !isPulled) return false;
  if (element === document.body || !parentOf(element) || style.display === "contents") return false;
  const box = element.getBoundingClientRect();
  if (clips && hasNoRoom(box, style)) return true;
  if (!placed) return isPulled && parseFloat(style.paddingLeft) < 999;
  if (clipsToNothing(style)) return true;
  if (position === "fixed" && !element.offsetParent && box.width > 1 && box.height > 1)
    return box.right <= 0 || box.left >= innerWidth || isAboveOrBelowScreen(element, box);
  return (
    (parseFloat(style.left) <= -999 && box.right <= 0) ||
    (parseFloat(style.top) <= -999 && box.bottom <= 0) ||
    isClosedPanel(element, style, box)
  );
}

const hasNoRoom = (box, style) =>
  (box.width <= 1 && style.overflowX !== "visible") ||
  (box.height <= 1 && style.overflowY !== "visible");

const liesOutside = (box, frame) =>
  Math.min(box.right, frame.right) - Math.max(box.left, frame.left) < 1 ||
  Math.min(box.bottom, frame.bottom) - Math.max(box.top, frame.top) < 1;

const screenBox = () => new DOMRect(0, 0, innerWidth, innerHeight);

function boxOfContent(element) {
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

// A closed sheet or a toast. A header that has slid away comes back when the page scrolls up.
function isAboveOrBelowScreen(element, box) {
  const isAbove = box.bottom <= 0 && !scrollY && !element.querySelector("nav, a[href]");
  if (!innerHeight || !(isAbove || box.top >= innerHeight) || isAnimating(element)) return false;
  return liesOutside(boxOfContent(element), screenBox());
}

// Moved to just outside the box that cuts it off. With others like it, it may be a slide.
function isClosedPanel(panel, style, box) {
  if (style.transform === "none" && style.translate === "none") return false;
  const holder = panel.offsetParent;
  if (!holder || holder === document.body) return false;
  const frame = holder.getBoundingClientRect();
  const isBeside = Math.abs(box.right - frame.left) < 30 || Math.abs(box.left - frame.right) < 30;
  if (!isBeside || frame.top >= innerHeight || !liesOutside(box, frame)) return false;
  const isAlike = (other) =>
    other?.localName === localName(panel) && other.classList[0] === panel.classList[0];
  const isSlide = (other) => isAlike(other) && getComputedStyle(other).position === "absolute";
  return (
    /hidden|clip/.test(getComputedStyle(holder).overflowX) &&
    ![panel.previousElementSibling, panel.nextElementSibling].some(isSlide) &&
    liesOutside(boxOfContent(panel), frame) &&
    !isAnimating(panel)
  );
}

const MAX_REEL_TEXTS = 120;

// The texts that a window one line tall has moved out of view to show another, as a counter or a
// switch does. A larger window may be a carousel's or a list's, whose other parts can be reached.
function slidOutOf(window, style) {
  if (!window.firstElementChild || !/hidden|clip/.test(style.overflowY)) return [];
  const frame = window.getBoundingClientRect();
  if (frame.height > 2.5 * parseFloat(style.fontSize)) return [];
  const isInSwitch = !!window.closest("[role=switch]");
  if (!isInSwitch && boxOfContent(window).height < 1.5 * frame.height) return [];
  const texts = [];
  const walker = document.createTreeWalker(window, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); )
    if (node.textContent.trim() && texts.push(node) > MAX_REEL_TEXTS) return [];
  if (texts.length < 2) return [];
  const drawn = texts.map((node) => ({ node, box: boxOfText(node) })).filter((it) => it.box.width);
  // A text's box may be taller than its line.
  const isOut = ({ box }) =>
    Math.min(box.bottom, frame.bottom) - Math.max(box.top, frame.top) < 0.2 * box.height ||
    (isInSwitch && liesOutside(box, frame));
  const shown = drawn.filter((each) => !isOut(each));
  const isReplaced = ({ box }) =>
    shown.some((other) => isInSwitch || (other.box.left < box.right && box.left < other.box.right));
  return drawn
    .filter((each) => isOut(each) && isReplaced(each) && isMovedWithin(window, each.node))
    .map((each) => each.node);
}

// As opposed to text that only wraps past the window's end, or is placed against something else.
function isMovedWithin(window, node) {
  let isMoved = false;
  for (let above = node.parentElement; above !== window; above = above.parentElement) {
    const { position, transform, translate, top, marginTop, marginLeft } = getComputedStyle(above);
    const isPlaced = position === "absolute" || position === "fixed";
    if (isPlaced && !window.contains(above.offsetParent)) return false;
    isMoved ||=
      /matrix(?!\(1, 0, 0, 1, 0, 0\))/.test(transform) ||
      translate !== "none" ||
      [top, marginTop, marginLeft].some((length) => parseFloat(length) < -8);
  }
  return isMoved;
}

const TOP_LAYER = ":modal, :popover-open";

// The content of a hidden element, parted into what stays hidden and what is still drawn.
function splitByEscape(hidden, style) {
  const parts = { escaping: [], staying: [] };
  const escapes = wayOutOf(hidden, style);
  const visit = (element) => {
    const own = getComputedStyle(element);
    const isOnTop = matches(element, TOP_LAYER);
    if (own.display === "none" || (own.opacity === "0" && !element.querySelector(TOP_LAYER)))
      parts.staying.push(element);
    else if (isOnTop || (element instanceof HTMLElement && escapes?.(element, own)))
      parts.escaping.push(element);
    else open(element);
  };
  const open = (element) => {
    const [escaped, stayed] = [parts.escaping.length, parts.staying.length];
    for (let node = firstChild(rootOf(element) ?? element); node; node = nextSibling(node)) {
      if (nodeType(node) === Node.ELEMENT_NODE) visit(node);
      else parts.staying.push(node);
    }
    if (parts.escaping.length === escaped) parts.staying.splice(stayed, Infinity, element);
  };
  if (escapes || hidden.querySelector(TOP_LAYER)) open(hidden);
  else parts.staying.push(hidden);
  return parts;
}

// A test for the descendants that the way in which a box is hidden does not reach, if any can be.
function wayOutOf(hidden, style) {
  const isErased = style.opacity === "0" || isShapedAway(hidden, style, style.position);
  if (isErased || style.clipPath !== "none" || style.clip !== "auto") return null;
  const isPlacedOutside = (element, { position }) =>
    (position === "fixed" || position === "absolute") && !hidden.contains(element.offsetParent);
  if (hasNoRoom(hidden.getBoundingClientRect(), style)) return isPlacedOutside;
  if (style.position === "fixed" || style.position === "absolute")
    return (element, own) =>
      isPlacedOutside(element, own) && !liesOutside(element.getBoundingClientRect(), screenBox());
  return (_, own) => !isPulledAside(own) && !/^(inline|contents)/.test(own.display);
}

// Asking costs, so a plain element in the flow, or a part of a table, is taken as it is.
const mayBeShaped = (element, tag, position) =>
  position !== "static" ||
  (!KIND_OF_TABLE_TAG.has(tag) &&
    (attribute(element, "class") ?? attribute(element, "style")) !== null);
