// JSON viewers and trees that show their nesting only by where their rows start.

const TREES = '[role=tree], [class$="-tree"], [class*="-tree "]';
// After the first: a model in Swagger UI, and Chrome's own view of XML.
const VIEWERS = "[class*=json i], table.model, .pretty-print";
const MAYBE_OUTLINES = `${TREES}, ${VIEWERS}`;
const NO_PART_OF_OUTLINE = "pre, textarea, th, [role=row], h1, h2, h3, h4, h5, h6";
const STATED_NESTING = "[role=treeitem]:is([aria-level], :is([role=group], [role=treeitem]) *)";

function findOutlines(root, outlines) {
  for (const element of root.querySelectorAll(MAYBE_OUTLINES)) outlines.add(element);
  if (root.host && localName(root.host).includes("json"))
    for (const element of root.children) outlines.add(element);
}

// A name is not enough: a page, a form, a table or a block of code may be named after JSON too.
/** @param {Collector} collector */
function asOutline(collector, element) {
  const holds = (selector) => element.querySelector(selector);
  const others = attribute(element, "role") === "tree" ? "li li" : "li, p, tr";
  const isOutline =
    !element.closest("[role=treeitem]") &&
    ((matches(element, TREES) && !holds(others)) || isListing(element)) &&
    !holds(`${NO_PART_OF_OUTLINE}, ${STATED_NESTING}`) &&
    (!holds("tr") || holds(":scope td table")) &&
    ![...collector.special.keys()].some((editor) => element.contains(editor));
  return isOutline ? new Outline(element) : null;
}

// A virtual list is swept on its own, without the elements around it.
/** @param {Collector} collector */
function outlineAround(collector, element) {
  const around = element.parentElement?.closest(MAYBE_OUTLINES);
  if (!around || !collector.outlines.has(around)) return null;
  return outlineAround(collector, around) ?? asOutline(collector, around);
}

// Monospaced from its first text to its last, and not indented by spaces of its own.
function isListing(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT, (node) =>
    node.textContent.trim() && !NEVER_DRAWN.has(localName(parentNode(node)))
      ? NodeFilter.FILTER_ACCEPT
      : NodeFilter.FILTER_SKIP,
  );
  const first = walker.firstChild();
  walker.currentNode = element;
  const last = walker.lastChild();
  if (first === last) return false;
  const styles = [first, last].map((node) => getComputedStyle(parentOf(node)));
  return (
    (styles[0].whiteSpaceCollapse === "collapse" || element.querySelector("li li")) &&
    styles.every((style) => MONOSPACED.test(style.fontFamily))
  );
}

class Outline {
  last = null; // The box of what was written last.
  item = null;
  lineStart = null;

  constructor(root) {
    this.root = root;
    this.rightToLeft = getComputedStyle(root).direction === "rtl";
  }

  // Before a text or a field is written. The first in a block starts a row, or continues one.
  /** @param {Collector} collector */
  mark(collector, node) {
    const box = boxOfNode(node);
    if (!box.width) return;
    if (this.lineStart !== collector.lineStart) {
      const item = (node instanceof Element ? node : parentOf(node))?.closest("[role=treeitem]");
      const continues = item ? item === this.item : this.last && areLevel(this.last, box);
      const row = continues ? null : this.startsOfRow(node);
      this.item = item;
      const closes = (node instanceof Text && /^\s*[\]}]/.test(node.data)) || undefined;
      collector.events.push(["span", "inline", { row, closes }], CLOSE);
    }
    this.last = box;
    this.lineStart = collector.lineStart;
  }

  // Where the content of the row's block starts, and where the part that holds `node` does.
  startsOfRow(node) {
    let [part, block] = [node, parentOf(node) ?? this.root];
    while (block !== this.root && liesInRow(block)) [part, block] = [block, parentOf(block)];
    const startOf = (box) => Math.round(this.rightToLeft ? -box.right : box.left);
    const padding = parseInt(getComputedStyle(block).paddingInlineStart, 10);
    return [startOf(boxOfNode(block)) + padding, startOf(boxOfNode(part))];
  }
}

const boxOfNode = (node) => (node instanceof Text ? boxOfText(node) : node.getBoundingClientRect());

const areLevel = (one, other) =>
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) >
  Math.min(one.height, other.height) / 2;

function liesInRow(element) {
  if (/^(inline|contents|table-cell)/.test(getComputedStyle(element).display)) return true;
  const { display, flexDirection } = getComputedStyle(parentOf(element));
  return display.endsWith("flex") && flexDirection === "row";
}
