// One pass over the drawn tree, giving its texts, its painted surfaces and its pictures.

const NOT_IN_SCENE = /^(?:script|style|noscript|template|head|defs|title|desc|metadata|symbol)$/;
const PICTURE_TAGS = /^(?:img|svg|canvas|video|iframe|frame|embed|object)$/;
const CHILDLESS_TAGS = /^(?:img|canvas|video|audio|iframe|frame|embed|input|textarea|select|br)$/;
const TYPED_INPUTS = /^(?:text|search|email|url|tel|number|submit|button|reset)$/;
const NO_COLOUR = "rgba(0, 0, 0, 0)";
const MOST_SPLIT_CHARS = 2000;

const sceneRange = new Range();
const scratch = () => new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
let sceneRuler;

function rectsOfText(node, start, end) {
  sceneRange.setStart(node, start);
  sceneRange.setEnd(node, end);
  return sceneRange.getClientRects();
}

// The band of a line that letters fill. The line's own box is taller.
function inkOf(rect, fontSize) {
  const middle = (rect.top + rect.bottom) / 2;
  const half = 0.36 * Math.min(fontSize, (rect.bottom - rect.top) / 1.1);
  return { left: rect.left, right: rect.right, top: middle - half, bottom: middle + half };
}

// The text that a field shows. No range reaches it, so its place is estimated.
function shownValue(part, tag) {
  const { element, style } = part;
  if (tag === "select") return element.size > 1 ? "" : (element.selectedOptions[0]?.label ?? "");
  if (element.type === "submit" && !element.hasAttribute("value")) return "Submit";
  const isText = tag === "textarea" || TYPED_INPUTS.test(element.type);
  return isText && !isSecret(element, style) ? element.value : "";
}

function valueRect(part, text) {
  const { style, inside, element } = part;
  const left = inside.left + parseFloat(style.paddingLeft) + (parseFloat(style.textIndent) || 0);
  const right = inside.right - parseFloat(style.paddingRight);
  const top = inside.top + parseFloat(style.paddingTop);
  const height = parseFloat(style.fontSize) * 1.15;
  const bottom = inside.bottom - parseFloat(style.paddingBottom);
  const middle = localName(element) === "textarea" ? top + height / 2 : (top + bottom) / 2;
  sceneRuler ??= scratch();
  sceneRuler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const width = Math.min(sceneRuler.measureText(text.split("\n", 1)[0]).width, right - left);
  const atEnd = style.direction === "rtl" ? /start|right/ : /end|right/;
  const share = style.textAlign.includes("center") ? 0.5 : Number(atEnd.test(style.textAlign));
  const start = left + share * (right - left - width);
  return {
    left: start,
    right: start + width,
    top: middle - height / 2,
    bottom: middle + height / 2,
  };
}

class Scene {
  // A run is a text node or a field's value: {part, node, text, order, index, isApart, lines}.
  runs = [];
  surfaces = [];
  images = [];
  fields = [];
  frames = [];
  boxes = [];
  count = 0;
  isApart = true; // Whether a space or a break comes before the next run.

  constructor() {
    const root = document.documentElement;
    const page = document.scrollingElement ?? root;
    this.page = page;
    this.window = { left: 0, top: 0, right: page.clientWidth, bottom: page.clientHeight };
    // The body's overflow is the window's, unless the root has its own.
    const isPlain = getComputedStyle(root).overflow === "visible";
    this.windowOwner = (isPlain && document.body) || root;
    this.element(root, null);
    this.runs.forEach((run, index) => {
      run.index = index;
    });
  }

  element(element, parent) {
    const tag = localName(element);
    if (NOT_IN_SCENE.test(tag)) return;
    const style = getComputedStyle(element);
    const display = style.display;
    if (display === "none" || display === "") return;
    const part = new Part(element, style, display, parent, ++this.count);
    if (part.opacity === 0) return;
    if (part.isPlaced && isClippedAway(part)) return;
    if (part.isBox || tag === "svg") this.noteClip(part);
    if (part.clipper === part && isCollapsed(part) && part.position !== "static") return;
    if (part.isBox) this.boxes.push(part);
    const isChildless = CHILDLESS_TAGS.test(tag);
    this.isApart ||= part.isBox || isChildless;
    if (display !== "contents") this.noteSurface(part, PICTURE_TAGS.test(tag));
    if (isChildless) this.leaf(part, tag);
    else if (!part.isBox || part.skips !== "hidden") this.content(part, tag);
    this.isApart ||= part.isBox || isChildless;
    part.last = this.count;
  }

  noteClip(part) {
    const { element, style } = part;
    if (!part.parent || element === this.windowOwner) return;
    part.skips = style.contentVisibility;
    const across = style.overflowX;
    const down = style.overflowY;
    // Content that is laid out only on demand lies apart from the rest, as a scroller's does.
    const isLazy = part.skips === "auto";
    if (across === "visible" && down === "visible" && !isLazy) return;
    if (/^table-(?!cell|caption)/.test(part.display)) return;
    const { left, right } = across === "visible" && !isLazy ? EVERYWHERE : part.inside;
    const { top, bottom } = down === "visible" && !isLazy ? EVERYWHERE : part.inside;
    part.clip = { left, right, top, bottom };
    part.clipper = part;
    part.scrollsAcross = isLazy || across === "auto" || across === "scroll";
    part.scrollsDown = isLazy || down === "auto" || down === "scroll";
    part.scrolls = (part.scrollsAcross || part.scrollsDown) && !isCollapsed(part);
  }

  noteSurface(part, isPicture) {
    const { style } = part;
    const colour = style.backgroundColor;
    const image = style.backgroundImage;
    if (colour === NO_COLOUR && image === "none" && !isPicture) return;
    if (style.visibility !== "visible") return;
    const isWrapped = !part.isBox && !isPicture;
    const rects = isWrapped ? [...part.element.getClientRects()].map(plainRect) : [part.rect];
    for (const rect of rects) this.surfaces.push({ part, rect, colour, image, isPicture });
  }

  leaf(part, tag) {
    if (tag === "br" || part.style.visibility !== "visible") return;
    if (tag === "img") this.images.push(part);
    else if (tag === "iframe" || tag === "frame") this.frames.push(part);
    else if (tag === "input" || tag === "textarea" || tag === "select") {
      this.fields.push(part);
      const text = shownValue(part, tag);
      if (!text.trim()) return;
      const lines = [inkOf(valueRect(part, text), parseFloat(part.style.fontSize))].filter(hasArea);
      this.runs.push({ part, node: null, text, order: ++this.count, isApart: true, lines });
    }
  }

  content(part, tag) {
    const { element } = part;
    const isPositioned = part.position !== "static";
    if (isPositioned) this.placedPseudo(part, "::before");
    const assigned = tag === "slot" ? element.assignedNodes?.() : undefined;
    if (tag === "details" && !element.open) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.element(summary, part);
    } else if (assigned?.length) {
      for (const node of assigned) this.node(node, part);
    } else {
      const root = rootOf(element) ?? element;
      for (let node = firstChild(root); node; node = nextSibling(node)) this.node(node, part);
    }
    if (isPositioned) this.placedPseudo(part, "::after");
  }

  // Scrims and shapes are often generated. Their style gives their place within their owner.
  placedPseudo(owner, name) {
    const style = getComputedStyle(owner.element, name);
    if (style.content === "none" || style.position !== "absolute") return;
    if (style.display === "none" || style.opacity === "0") return;
    const part = new Part(owner.element, style, "block", owner, ++this.count);
    const { a, d, e, f } = new DOMMatrix(style.transform);
    const pixels = (...names) => names.reduce((sum, name) => sum + parseFloat(style[name]), 0);
    const isPadded = style.boxSizing === "content-box";
    const width = pixels("width", ...(isPadded ? ["paddingLeft", "paddingRight"] : []));
    const height = pixels("height", ...(isPadded ? ["paddingTop", "paddingBottom"] : []));
    const left = owner.inside.left + pixels("left", "marginLeft") + e + (width * (1 - a)) / 2;
    const top = owner.inside.top + pixels("top", "marginTop") + f + (height * (1 - d)) / 2;
    part.known.rect = { left, top, right: left + width * a, bottom: top + height * d };
    part.pseudo = name;
    if (hasArea(part.rect)) this.noteSurface(part, false);
  }

  node(node, parent) {
    const kind = nodeType(node);
    if (kind === Node.ELEMENT_NODE) this.element(node, parent);
    else if (kind === Node.TEXT_NODE) this.text(node, parent);
  }

  text(node, part) {
    const text = node.data;
    const start = text.search(/\S/);
    if (start < 0) {
      this.isApart ||= text !== "";
      return;
    }
    const { style } = part;
    part.fontSize ??= style.visibility === "visible" ? parseFloat(style.fontSize) : 0;
    if (part.fontSize < 1 || (part.isMasked ??= style.webkitTextSecurity !== "none")) return;
    const lines = [];
    for (const [from, to] of inkedSpans(text, start, style)) {
      const rects = rectsOfText(node, from, to);
      for (let at = 0; at < rects.length; at++) {
        const line = inkOf(rects[at], part.fontSize);
        if (line.right - line.left > 1) lines.push(line);
      }
    }
    this.runs.push({ part, node, text, order: ++this.count, isApart: this.isApart, lines });
    this.isApart = false;
  }
}

// Indentation and gaps in preformatted text take room, but leave no ink.
function inkedSpans(text, start, style) {
  const hasGaps = text.length < MOST_SPLIT_CHARS && /\S\s\s+\S/.test(text);
  if (!hasGaps || style.whiteSpaceCollapse === "collapse") return [[start, text.trimEnd().length]];
  return [...text.matchAll(/\S+(?: \S+)*/g)].map((span) => [
    span.index,
    span.index + span[0].length,
  ]);
}

const isCollapsed = (part) => widthOf(part.clip) <= 2 || heightOf(part.clip) <= 2;

// Text for screen readers.
const isClippedAway = ({ style }) =>
  /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);

// The words of some runs, on one line.
function wordsOf(runs) {
  const gap = (run, at) => (at && (run.isApart || run.index !== runs[at - 1].index + 1) ? " " : "");
  const pieces = runs.map((run, at) => gap(run, at) + run.text);
  return pieces.join("").replace(/\s+/g, " ").trim();
}
