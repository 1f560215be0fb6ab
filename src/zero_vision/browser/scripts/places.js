// Which element an event stands for and where it lies, so that several reads can be joined.

const keys = new WeakMap();
let lastKey = 0;

function keyOf(element) {
  if (!keys.has(element)) keys.set(element, ++lastKey);
  return keys.get(element);
}

// Where a block lies in the content of its scroller, which scrolling does not change.
/** @param {Collector} collector */
function placeInScroller(collector, element) {
  const { left, top, height } = element.getBoundingClientRect();
  return [
    keyOf(element),
    ...[left - collector.origin.x, top - collector.origin.y, height].map(Math.round),
  ];
}

/** @param {Collector} collector */
function notePlace(collector, element, style, attributes) {
  attributes.place = placeInScroller(collector, element);
  attributes.pinned = style.position === "sticky" || style.position === "fixed" || undefined;
  const mover = collector.options.lists.get(element)?.down;
  // What lies in a pinned block moves with it, so its place counts from there.
  if (attributes.pinned || mover || isScroller(element, style)) {
    const { left, top } = element.getBoundingClientRect();
    collector.origin = {
      x: left - element.scrollLeft,
      y: top - (mover?.offset() ?? element.scrollTop),
    };
  }
}

/** @param {Collector} collector */
function withGridPlace(collector, element, role, kind, attributes) {
  const { grid } = collector;
  if (CELL_ROLES.has(role) || (kind === "cell" && grid)) {
    // A header may hold the headers of its group. Any other cell's content is its own affair.
    if (role !== "columnheader") collector.grid = null;
    return grid ? { ...attributes, at: grid.placeOfCell(element) } : attributes;
  }
  if (grid) {
    const isRow = role === "row" || kind === "row";
    return isRow ? { ...attributes, at: grid.placeOfRow(element) } : attributes;
  }
  if (!isGrid(element, role)) return attributes;
  collector.grid = collector.panes.grid(element);
  collector.treeMisreads ||= collector.grid.isOutOfOrder();
  return { ...attributes, pane: keyOf(element), grid: collector.grid.counts() };
}
