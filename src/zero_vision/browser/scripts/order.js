// The children of one element, and putting their events in the order in which they are drawn.

class Siblings {
  constructor(events, style, display) {
    this.events = events;
    this.style = style;
    this.isFlex = display.endsWith("flex");
    this.isGrid = display.endsWith("grid");
    this.first = events.length;
    this.count = 0;
    this.codeLines = 0;
    this.movable = null; // The children that need not be drawn in turn, with their events.
    this.isRearranged = false;
  }

  add(element, style, position, start, end) {
    if (start === end) return;
    this.count++;
    const opening = this.events[start];
    if (opening[2]?.code && opening[0] !== "pre") this.codeLines++;
    if (
      position === "fixed" ||
      opening[1] === "inline" ||
      typeof opening === "string" ||
      opening.length < 2
    )
      return;
    const isItem = (this.isFlex || this.isGrid) && position !== "absolute";
    if (isItem) {
      this.isRearranged ||=
        style.order !== "0" ||
        (this.isGrid && !/^(auto|span)\b[^/]*(\/ (auto|span)[^/]*)*$/.test(style.gridArea));
    } else if (position !== "absolute" && !attribute(element, "style")?.includes("translate"))
      return;
    (this.movable ??= []).push({ element, start, end, isItem });
  }

  areCodeLines() {
    if (this.codeLines < 2 || this.codeLines < this.count || this.isGrid) return false;
    return !this.isFlex || this.style.flexDirection === "column";
  }

  // Says whether anything moved.
  putInScreenOrder() {
    if (!this.movable || this.movable.length < 2) return false;
    const items = this.movable.filter((each) => each.isItem);
    const isRearranged =
      items.length > 1 &&
      (this.isRearranged || (this.isFlex && this.style.flexFlow.includes("reverse")));
    const written = isRearranged ? items : this.movable.filter((each) => !each.isItem);
    if (written.length < 2) return false;
    for (const each of written) each.box = each.element.getBoundingClientRect();
    const rows = inRows(written, this.style.direction === "rtl");
    const drawn = rows.flat();
    if (drawn.every((each, index) => each === written[index]) || !(isRearranged || isLattice(rows)))
      return false;
    const old = this.events.splice(this.first);
    const copy = (start, end) => {
      for (let at = start; at < end; at++) this.events.push(old[at - this.first]);
    };
    let done = this.first;
    written.forEach((slot, index) => {
      copy(done, slot.start);
      copy(drawn[index].start, drawn[index].end);
      done = slot.end;
    });
    copy(done, this.first + old.length);
    return true;
  }
}

// Things with boxes, as rows from the top, each in the direction of writing.
function inRows(things, rightToLeft) {
  const rows = [];
  let bottom = -Infinity;
  for (const thing of things.toSorted((a, b) => a.box.top - b.box.top)) {
    const { top, height } = thing.box;
    if (top >= bottom - Math.min(height / 4, 8)) {
      rows.push([]);
      bottom = Infinity;
    }
    rows.at(-1).push(thing);
    bottom = Math.min(bottom, top + Math.max(height, 1));
  }
  for (const row of rows)
    row.sort((a, b) => (rightToLeft ? b.box.right - a.box.right : a.box.left - b.box.left));
  return rows;
}

// Freely placed things have an order only as a list or a table. Layers and a PDF's words keep
// the order in which they were written.
function isLattice(rows) {
  const isApart = (row) =>
    row.every(({ box }, index) => {
      const before = row[index - 1]?.box;
      return !before || Math.min(box.right, before.right) - Math.max(box.left, before.left) < 3;
    });
  const [first] = rows;
  const linesUp = (row) =>
    row.length <= first.length &&
    row.every(({ box }, index) => {
      const above = first[index].box;
      return Math.abs(box.left - above.left) < 3 || Math.abs(box.right - above.right) < 3;
    });
  return rows.every((row) => isApart(row) && linesUp(row));
}
