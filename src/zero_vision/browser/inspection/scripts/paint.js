// What is painted over what, and in which colours. Hit testing would tell the first only for the
// part of the page that is in the window, so the painting order of CSS is followed here.

const [BLOCK_PHASE, FLOAT_PHASE, INLINE_PHASE, PLACED_PHASE] = [1, 2, 3, 4];

const isLaidOutAsItem = (part) =>
  /flex|grid/.test(part.parent.nearest((above) => above.display !== "contents").display);

function isStackingContext(part) {
  const { style, position } = part;
  if (part.display === "contents") return false;
  return (part.known.stacks ??=
    !part.parent ||
    part.isOnTop ||
    position === "fixed" ||
    position === "sticky" ||
    (style.zIndex !== "auto" && (position !== "static" || isLaidOutAsItem(part))) ||
    style.opacity !== "1" ||
    style.isolation === "isolate" ||
    style.mixBlendMode !== "normal" ||
    style.clipPath !== "none" ||
    style.maskImage !== "none" ||
    holdsFixed(style));
}

// A path of numbers that sorts the group in which a part is painted among all others.
function paintGroup(part) {
  return (part.known.group ??= findPaintGroup(part));
}

function findPaintGroup(part) {
  const { parent, style, order } = part;
  if (!parent) return [];
  if (part.isOnTop) return [Infinity, PLACED_PHASE, order];
  if (part.position !== "static" || isStackingContext(part)) {
    const counts = part.position !== "static" || isLaidOutAsItem(part);
    const level = (counts && Number(style.zIndex)) || 0;
    return [...paintGroup(parent.nearest(isStackingContext)), level, PLACED_PHASE, order];
  }
  const outer = paintGroup(parent);
  if (!part.isBox) return outer;
  if (part.display.startsWith("inline") || isLaidOutAsItem(part)) {
    return [...outer, 0, INLINE_PHASE, order];
  }
  return style.float === "none" ? outer : [...outer, 0, FLOAT_PHASE, order];
}

// The place in the painting order of a run or a surface.
function paintPath(item) {
  const { part } = item;
  const group = paintGroup(part);
  if (item.lines) return [...group, 0, INLINE_PHASE, item.order];
  if (!part.parent || group !== paintGroup(part.parent)) return [...group, -Infinity];
  return [...group, 0, part.isBox && !item.isPicture ? BLOCK_PHASE : INLINE_PHASE, part.order];
}

function comparePaint(a, b) {
  const first = (a.path ??= paintPath(a));
  const second = (b.path ??= paintPath(b));
  const at = first.findIndex((step, index) => step !== second[index]);
  return at < 0 ? 0 : first[at] > second[at] ? 1 : -1;
}

const isPaintedOver = (a, b) => comparePaint(a, b) > 0;

// Colours are [red, green, blue, alpha], with alpha from 0 to 1.
const parsedColours = new Map();
let colourCanvas;

function colourOf(written) {
  if (!parsedColours.has(written)) {
    // A canvas turns any notation, such as oklch(), into sRGB.
    colourCanvas ??= scratch();
    colourCanvas.clearRect(0, 0, 1, 1);
    colourCanvas.fillStyle = written;
    colourCanvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = colourCanvas.getImageData(0, 0, 1, 1).data;
    parsedColours.set(written, [red, green, blue, alpha / 255]);
  }
  return parsedColours.get(written);
}

function blended(upper, lower, opacity) {
  const share = upper[3] * opacity;
  const alpha = share + lower[3] * (1 - share);
  const mix = (at) => (upper[at] * share + lower[at] * lower[3] * (1 - share)) / (alpha || 1);
  return [mix(0), mix(1), mix(2), alpha];
}

// As WCAG 2 defines it: from 1 for the same brightness to 21 for black on white.
function contrastRatio(a, b) {
  const linear = (value) => (value <= 10.3 ? value / 3294.6 : ((value + 14.025) / 269.025) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const ratio = light(a) / light(b);
  return Math.max(ratio, 1 / ratio);
}

const hexOf = (colour) =>
  `#${[0, 1, 2].map((at) => Math.round(colour[at]).toString(16).padStart(2, "0")).join("")}`;

// The colours that a surface may show: one, or a gradient's stops. Null for a picture.
function coloursOf(surface) {
  const { colour, image, part } = surface;
  if (surface.isPicture) return null;
  const base = colourOf(colour);
  // An image that is not repeated, over a field or beside a link, is an icon.
  const isIcon = () =>
    part.style.backgroundRepeat === "no-repeat" &&
    (!part.isBox || CHILDLESS_TAGS.test(localName(part.element)));
  if (image === "none" || isIcon()) return [base];
  if (!/^[\w-]*gradient\(/.test(image) || image.includes("url(")) return null;
  const stops = image.match(/\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g) ?? [];
  const isWhole = /^(auto|cover|100%)( auto| 100%)?$/.test(part.style.backgroundSize);
  const colours = stops.map((stop) => blended(colourOf(stop), base, 1));
  return isWhole && colours.length ? colours : [...colours, base];
}

// How much of what lies under a point the surface hides, from 0 to 1.
function hidingPower(surface, x, y) {
  const { part } = surface;
  if (part.style.backgroundClip.includes("text") || part.style.mixBlendMode !== "normal") return 0;
  if (isOutsideShape(surface, x, y)) return 0;
  const colours = coloursOf(surface) ?? [colourOf(surface.colour)];
  const alpha = Math.min(...colours.map((colour) => colour[3]));
  return Math.max(alpha, pictureAlpha(surface, x, y)) * part.opacity;
}

function pictureAlpha({ part, rect, image }, x, y) {
  const { element, style } = part;
  if (/\.jpe?g\b|image\/jpeg/i.test(image) && style.backgroundSize === "cover") return 1;
  if (part.pseudo || localName(element) !== "img" || !element.naturalWidth) return 0;
  if (!/fill|cover/.test(style.objectFit)) return 0;
  try {
    const canvas = scratch();
    canvas.drawImage(element, rect.left - x, rect.top - y, widthOf(rect), heightOf(rect));
    return canvas.getImageData(0, 0, 1, 1).data[3] / 255;
  } catch {
    return Number(!/\.(png|svg|gif)\b/i.test(element.currentSrc)); // Another site's pixels.
  }
}

const hasOddShape = (part) =>
  part.isTilted ||
  (part.isPlaced && part.style.clip !== "auto") ||
  !!part.nearest(({ style }) => style.clipPath !== "none" || style.maskImage !== "none");

function isOutsideShape({ part, rect }, x, y) {
  if (hasOddShape(part)) {
    const hit = part.element.getRootNode().elementsFromPoint(x, y);
    return !!part.pseudo || !hit.includes(part.element);
  }
  const written = part.style.borderTopLeftRadius;
  const side = Math.min(widthOf(rect), heightOf(rect));
  const radius = Math.min(parseFloat(written) * (written.endsWith("%") ? side / 100 : 1), side / 2);
  const across = Math.max(rect.left + radius - x, x - rect.right + radius, 0);
  const down = Math.max(rect.top + radius - y, y - rect.bottom + radius, 0);
  return Math.hypot(across, down) > radius;
}
