// One pass over the drawn tree, giving the events that document/model.py builds a document from.

const CLOSE = 0;
const KINDS = new Map(
  Object.entries({
    inline: "inline",
    contents: "inline",
    ruby: "inline",
    "ruby-text": "inline",
    math: "inline",
    table: "table",
    "inline-table": "table",
    "table-row": "row",
    "table-cell": "cell",
  }),
);
const words = (text) => new Set(text.split(" "));
const NEVER_DRAWN = words(
  "script style noscript template head defs title desc metadata symbol clipPath mask pattern marker",
);
const LEAVES = words(
  "img input textarea select progress meter canvas video audio iframe frame embed br",
);
const FRAMES = words("iframe frame embed object");
const MEANINGFUL_INLINE = words("a b strong i em s del sup code kbd samp tt button label");
const COLLAPSIBLE = /[ \t\n\r]{2,}|[\t\n\r]/g;

const keys = new WeakMap();
let lastKey = 0;

class Collector {
  constructor(options) {
    this.options = options;
    this.events = [];
    this.frames = [];
    this.opaque = [];
    this.concealed = []; // Drawn nowhere, yet in Chrome's accessibility tree.
    this.secrets = [];
    this.treeHasGaps = false;
    this.generator = new Generated();
    this.shadowDepth = 0;
    this.lastText = null; // On the current line.
    this.block = {};
    this.bounds = pageBounds();
    this.origin = { x: -scrollX, y: -scrollY };
  }

  element(element) {
    const tag = localName(element);
    if (NEVER_DRAWN.has(tag)) return;
    const style = getComputedStyle(element);
    const display = style.display;
    if (display === "none" || display === "") return;
    const isLeaf = LEAVES.has(tag) || (tag === "object" && !!element.contentWindow);
    if (isLeaf && style.visibility !== "visible") return;
    let kind = KINDS.get(display) ?? (display.startsWith("inline") ? "inline" : "block");
    // A restyled checkbox is itself invisible, but holds the state that is drawn beside it.
    const isToggle = tag === "input" && /^(checkbox|radio)$/.test(element.type);
    if (
      !isToggle &&
      (isTransparent(element, style) || (display !== "inline" && isOutOfSight(element, style)))
    ) {
      this.concealed.push(element);
      return;
    }
    if (kind !== "inline" && staysInLine(element, tag, style, display)) kind = "inline";

    const { block, bounds, origin } = this;
    let attributes = this.attributes(element, tag, style, kind);
    if (this.options.clipped) {
      this.bounds = boundsWithin(element, style, bounds);
      if (kind !== "inline" || display.startsWith("inline-")) this.block = attributes ??= {};
    }
    if (this.options.positions && kind !== "inline")
      this.place(element, style, (attributes ??= {}));
    if (isLeaf) this.leaf(element, tag, (attributes ??= {}));

    const emitted = kind !== "inline" || attributes || MEANINGFUL_INLINE.has(tag);
    const breaksLine = kind !== "inline" || isLeaf;
    if (emitted) this.events.push(attributes ? [tag, kind, attributes] : [tag, kind]);
    if (breaksLine) this.lastText = null;
    if (!isLeaf && (display === "inline" || !this.isSkipped(style)))
      this.content(element, tag, style);
    if (breaksLine) this.lastText = null;
    if (emitted) this.events.push(CLOSE);
    this.block = block;
    this.bounds = bounds;
    this.origin = origin;
  }

  attributes(element, tag, style, kind) {
    let attributes = ATTRIBUTES.get(tag)?.(element, style);
    const role = attribute(element, "role");
    if (role || tag === "button")
      attributes = { ...roleAttributes(element, role ?? undefined), ...attributes };
    if (
      kind === "block" &&
      style.whiteSpaceCollapse !== "collapse" &&
      /mono|courier|consol|menlo/i.test(style.fontFamily)
    ) {
      attributes = { ...attributes, code: true };
    }
    if (this.options.selector && matches(element, this.options.selector))
      attributes = { ...attributes, chosen: true };
    if (this.options.details) {
      attributes = { ...detailAttributes(element), ...attributes };
      this.treeHasGaps ||=
        matches(element, ":modal, [aria-modal=true]") && style.visibility === "visible";
    }
    return attributes;
  }

  isSkipped(style) {
    const visibility = style.contentVisibility;
    this.treeHasGaps ||= visibility === "auto";
    return visibility === "hidden";
  }

  leaf(element, tag, attributes) {
    if (attributes.type === "password") this.secrets.push(element);
    if (tag === "select")
      this.concealed.push(...[...element.options].filter((option) => !isListed(option)));
    if (FRAMES.has(tag)) {
      const { width, height } = element.getBoundingClientRect();
      if (width <= 1 || height <= 1) return;
      attributes.frame = this.frames.push(element) - 1;
      attributes.src = element.hasAttribute("srcdoc") ? "" : (element.src ?? element.data);
    } else if (tag === "canvas" || tag === "video") {
      this.concealed.push(...element.childNodes); // Fallback content.
      const box = element.getBoundingClientRect();
      const place = (other) => JSON.stringify(other.getBoundingClientRect());
      const isLarge = box.width * box.height >= this.options.opaqueArea;
      // Layers of one chart make one picture.
      if (isLarge && !this.opaque.some((other) => place(other) === place(element))) {
        attributes.opaque = this.opaque.push(element) - 1;
      }
    } else if (this.options.clipped && tag === "input" && attributes.value) {
      const pixels = element.scrollWidth - element.clientWidth;
      if (pixels > 1) attributes.clipped = { right: pixels };
    }
  }

  // Where a block lies in the content of its scroller, which scrolling does not change.
  place(element, style, attributes) {
    if (!keys.has(element)) keys.set(element, ++lastKey);
    const { left, top, height } = element.getBoundingClientRect();
    attributes.place = [
      keys.get(element),
      ...[left - this.origin.x, top - this.origin.y, height].map(Math.round),
    ];
    attributes.pinned = style.position === "sticky" || style.position === "fixed" || undefined;
    // What lies in a pinned block moves with it, so its place counts from there.
    if (attributes.pinned || isScroller(element, style)) {
      this.origin = { x: left - element.scrollLeft, y: top - element.scrollTop };
    }
  }

  content(element, tag, style) {
    const root = rootOf(element);
    if (root) this.shadowDepth++;
    const generates = this.shadowDepth > 0 || this.generator.likely.has(element);
    if (generates) this.generated(element, "::before");
    if (tag === "q") this.push("“");
    const type = { style }; // How its text is set, filled in on first need: styles are slow to ask.
    const assigned = tag === "slot" ? element.assignedNodes?.() : undefined;
    if (
      tag === "details" &&
      !element.open &&
      getComputedStyle(element, "::details-content").contentVisibility !== "visible"
    ) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.element(summary);
    } else if (assigned?.length) {
      for (const node of assigned) this.node(node, type);
    } else {
      for (let node = firstChild(root ?? element); node; node = nextSibling(node))
        this.node(node, type);
    }
    if (tag === "q") this.push("”");
    if (generates) this.generated(element, "::after");
    if (root) this.shadowDepth--;
  }

  generated(element, pseudo) {
    const text = this.generator.text(element, pseudo);
    if (!text) return;
    this.push(text.replace(COLLAPSIBLE, " "));
    this.lastText = null;
  }

  node(node, type) {
    const kind = nodeType(node);
    if (kind === Node.ELEMENT_NODE) this.element(node);
    else if (kind === Node.TEXT_NODE || kind === Node.CDATA_SECTION_NODE) this.text(node, type);
  }

  text(node, type) {
    const { style } = type;
    let text = node.data;
    if (!text) return;
    const spacing = (type.spacing ??= style.whiteSpaceCollapse);
    const kept = spacing !== "collapse";
    if (!kept) text = text.replace(COLLAPSIBLE, " ");
    if (text !== " " || kept) {
      if ((type.hidden ??= style.visibility !== "visible" || style.webkitTextSecurity !== "none"))
        return;
      if ((type.inkless ??= isInkless(node, style))) return void this.concealed.push(node);
      text = transformed(text, (type.transform ??= style.textTransform), this.lastText);
      if (this.options.clipped) noteClipping(node, this.bounds.flow, this.block);
      if (!kept && this.lastText && areApart(this.lastText, node)) text = ` ${text}`;
    }
    this.lastText = node;
    if (spacing === "preserve-breaks") text = text.replace(/[ \t]+/g, " ").replace(/ ?\n ?/g, "\n");
    if (kept) this.events.push([text]);
    else this.push(text);
  }

  push(text) {
    const last = this.events.length - 1;
    if (typeof this.events[last] === "string") this.events[last] += text;
    else this.events.push(text);
  }
}

// Blocks to the layout that read as part of a line: a formula's tokens, and a drop cap.
function staysInLine(element, tag, style, display) {
  if (display === "block math") return tag !== "math";
  return tag === "span" && style.float === "left" && /^\P{L}?\p{L}$/u.test(element.textContent);
}

function transformed(text, transform, before) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  const continues = /\p{L}$/u.test(before?.data ?? "");
  return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter, at) =>
    at || !continues ? letter.toUpperCase() : letter,
  );
}
