// One drawn element, with its place in the tree and what clips it. Styles are slow to ask, so
// whatever only a suspected fault needs is worked out on first use.

const boundingRect = Function.prototype.call.bind(Element.prototype.getBoundingClientRect);

const isTransformed = (style) =>
  style.transform !== "none" ||
  style.translate !== "none" ||
  style.rotate !== "none" ||
  style.scale !== "none";

const holdsFixed = (style) =>
  isTransformed(style) ||
  style.filter !== "none" ||
  style.backdropFilter !== "none" ||
  style.perspective !== "none" ||
  /paint|layout|strict|content/.test(style.contain) ||
  /transform|filter/.test(style.willChange);

class Part {
  // The scene fills these in, where they apply.
  pseudo; // "::before" or "::after", if it is generated.
  skips; // Its content-visibility.
  clip;
  scrollsAcross;
  scrollsDown;
  fontSize;
  isMasked;
  ink;

  constructor(element, style, display, parent, order) {
    this.element = element;
    this.style = style;
    this.display = display;
    this.parent = parent;
    this.order = order; // Its descendants are numbered from here to `last`.
    this.last = order;
    this.position = display === "contents" ? "static" : style.position;
    this.isPlaced = this.position === "absolute" || this.position === "fixed";
    this.isBox = display !== "inline" && display !== "contents";
    this.block = this.isBox || !parent ? this : parent.block;
    this.isOnTop = this.isPlaced && matches(element, ":modal, :popover-open");
    this.opacity = Number(style.opacity) * (this.isOnTop ? 1 : (parent?.opacity ?? 1));
    this.isSunk = parent?.isSunk || (this.position !== "static" && Number(style.zIndex) < 0);
    // The part that it is laid out in. A fixed one has none.
    this.container = this.isPlaced ? this.placedIn() : parent;
    const isPinned = this.position === "sticky" || (this.position === "fixed" && !this.container);
    this.pin = isPinned ? this : this.container?.pin;
    // The nearest parts that clip its own box, and its content.
    this.outerClipper = this.container?.clipper;
    this.clipper = this.outerClipper;
    this.scrolls = false;
    this.known = {};
  }

  placedIn() {
    if (this.isOnTop) return null;
    const isAbsolute = this.position === "absolute";
    return this.parent?.nearest(
      (above) => (isAbsolute && above.position !== "static") || holdsFixed(above.style),
    );
  }

  get rect() {
    return (this.known.rect ??= plainRect(boundingRect(this.element)));
  }

  // Its box without borders and scroll bars.
  get inside() {
    if (this.known.inside) return this.known.inside;
    const { rect, style } = this;
    const border = (side) => parseFloat(style[`border${side}Width`]) || 0;
    return (this.known.inside = {
      left: rect.left + border("Left"),
      top: rect.top + border("Top"),
      right: rect.right - border("Right"),
      bottom: rect.bottom - border("Bottom"),
    });
  }

  // Its tag, id, classes and role as lower-case words, to tell what its author meant by it.
  get names() {
    const named = (name) => attribute(this.element, name) ?? "";
    return (this.known.names ??= [
      localName(this.element),
      ...["id", "class", "role", "aria-roledescription", "data-slot"].map(named),
    ]
      .join(" ")
      .replace(/\S*[:[]\S*/g, "") // Utility classes that apply only in some state.
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_-]/g, " ")
      .toLowerCase());
  }

  // Whether it is rotated or skewed, so that its rectangle holds more than it does.
  get isTilted() {
    const { style } = this;
    if (this.known.isTilted !== undefined) return this.known.isTilted;
    const { b, c, is2D } = new DOMMatrix(style.transform);
    const turns = Math.abs(b) + Math.abs(c) > 0.02 || !is2D || !/^(none|0deg)$/.test(style.rotate);
    return (this.known.isTilted =
      turns || style.writingMode !== "horizontal-tb" || !!this.parent?.isTilted);
  }

  contains(other) {
    return this.order <= other.order && other.order <= this.last;
  }

  // The first of itself and its ancestors that passes the test.
  nearest(test) {
    /** @type {Part} */
    let part = this;
    while (part && !test(part)) part = part.parent;
    return part;
  }

  // Itself and its ancestors, as far as those that hold `other` too.
  pathApartFrom(other) {
    const path = [];
    this.nearest((part) => part.contains(other) || !path.push(part));
    return path;
  }
}

function isClippedBy(clipper, wanted) {
  let each = clipper;
  while (each && each !== wanted) each = each.outerClipper;
  return !!each;
}

// What `clipper` and those around it leave of a rectangle. A scroller that also holds `other`
// hides nothing, since both can be scrolled into view together. With no `other`, none does.
function leftOf(rect, clipper, other) {
  let left = rect;
  for (let each = clipper; each; each = each.outerClipper) {
    if (each.scrolls && (!other || isClippedBy(other.clipper, each))) break;
    left = sharedRect(left, each.clip);
  }
  return left;
}
