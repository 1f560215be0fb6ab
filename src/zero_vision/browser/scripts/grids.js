// ARIA grids. Their rows and cells may be written in any order and in several containers, so each
// gets its index and its place in the unscrolled grid, and document/grids.py lays them out.

const ROWS = "[role=row], tr";
const BODY_CELLS = "[role=gridcell], [role=cell], td";
const FAR = 1e7; // Past every column that scrolls.

function isGrid(element, role) {
  if (localName(element) === "table")
    return (
      attribute(element, "aria-rowcount") !== null || attribute(element, "aria-colcount") !== null
    );
  return role === "grid" || role === "treegrid" || role === "table";
}

const ariaNumber = (element, name) =>
  Number.parseInt(attribute(element, `aria-${name}`), 10) || undefined;

class Grid {
  kind = "grid";

  constructor(root) {
    this.root = root;
    this.canvas = root.closest("canvas"); // If the grid is only the fallback of a painted one.
    this.down = this.findMover(DOWN);
    this.across = this.findMover(ACROSS);
  }

  findMover(axis) {
    if (this.canvas) return scrollerOver(this.canvas, axis);
    const cells = [...this.root.querySelectorAll(BODY_CELLS)];
    const around = (cell) => nearestScroller(cell, this.root, axis);
    // Pinned cells lie outside the scroller, so try some from all over.
    const samples = cells.filter((_, index) => index % Math.ceil(cells.length / 12) === 0);
    const cell = samples.find(around) ?? cells[cells.length >> 1];
    if (!cell) return null;
    return (
      scrollerWithin(this.root, cell, axis) ??
      wheelWithin(this.root, cell, axis) ??
      scrollerAround(this.root, axis)
    );
  }

  // Forget what was measured before the grid moved.
  refresh() {
    this.box = this.root.getBoundingClientRect();
    this.shifts = new Map();
    this.sample = null;
    return this;
  }

  counts() {
    return { rows: ariaNumber(this.root, "rowcount"), columns: ariaNumber(this.root, "colcount") };
  }

  // How far scrolling has moved the children of an element, and what holds them in place.
  shiftIn(element) {
    if (this.shifts.has(element)) return this.shifts.get(element);
    const outer = element === this.root ? { x: 0, y: 0 } : this.shiftIn(parentOf(element));
    const style = getComputedStyle(element);
    const shift = { ...outer, ...stickiness(style) };
    if (style.overflow !== "visible") {
      for (const [name, axis, mover] of /** @type {const} */ ([
        ["x", ACROSS, this.across],
        ["y", DOWN, this.down],
      ])) {
        const isWheeled = mover instanceof Wheel && mover.element === element;
        shift[name] += isWheeled ? mover.offset() : element[axis.scroll];
        shift[`${name}Moves`] ||= isWheeled || element[axis.whole] > element[axis.client] + 1;
      }
    }
    this.shifts.set(element, shift);
    return shift;
  }

  // `band` is -1 for a row that is pinned above the others, and 1 below.
  placeOfRow(row) {
    const { top, height } = boxOfRow(row);
    const shift = this.shiftIn(row);
    const isOutside =
      this.down && this.root.contains(this.down.element) && !shift.yMoves && !this.canvas;
    const band =
      shift.sticksY ??
      (isOutside ? Math.sign(top - this.down.window().top - this.down.size() / 2) : 0);
    return {
      index:
        ariaNumber(row, "rowindex") ??
        ariaNumber(row.querySelector("[aria-rowindex]") ?? row, "rowindex"),
      band,
      top: Math.round(top - this.box.top + (band ? 0 : shift.y)),
      height: Math.round(height),
    };
  }

  placeOfCell(cell) {
    const { screen, ...place } = this.measure(cell);
    const index = ariaNumber(cell, "colindex");
    // Some grids number their headers from the first that is drawn. The cell below knows better.
    const isBelow = (other) =>
      Math.abs(other.screen - screen) +
        Math.abs(other.left - place.left) +
        Math.abs(other.width - place.width) <
      5;
    const isHeader = index && place.width && attribute(cell, "role") === "columnheader";
    const below = isHeader ? this.sampleRow().find(isBelow) : undefined;
    return { index: below?.index ?? index, span: ariaNumber(cell, "colspan"), ...place };
  }

  measure(cell) {
    const { left, width } = cell.getBoundingClientRect();
    const shift = { ...this.shiftIn(parentOf(cell)), ...stickiness(getComputedStyle(cell)) };
    const isAfter =
      this.across &&
      !shift.xMoves &&
      left >= this.across.window().right - 2 &&
      this.root.contains(this.across.element);
    const moved = shift.sticksX > 0 || isAfter ? FAR : shift.sticksX ? 0 : shift.x;
    return {
      screen: left,
      left: Math.round(left - this.box.left + moved),
      width: Math.round(width),
    };
  }

  // The cells of one row of the body, from all its containers.
  sampleRow() {
    if (!this.sample) {
      const rows = this.bodyRows();
      const index = rows.length ? ariaNumber(rows[0], "rowindex") : undefined;
      const pieces = index
        ? rows.filter((row) => ariaNumber(row, "rowindex") === index)
        : rows.slice(0, 1);
      this.sample = pieces
        .flatMap((row) => [...row.querySelectorAll(BODY_CELLS)])
        .map((cell) => ({ ...this.measure(cell), index: ariaNumber(cell, "colindex") }));
    }
    return this.sample;
  }

  // How much of a mover's window the headers or the pinned columns cover.
  covered({ axis, element }) {
    const [row] = this.bodyRows();
    const parts =
      axis === DOWN
        ? [...this.root.querySelectorAll(ROWS)].filter((each) => !each.querySelector(BODY_CELLS))
        : [...(row?.children ?? [])].filter((cell) => stickiness(getComputedStyle(cell)).sticksX);
    return parts
      .filter((part) => element.contains(part))
      .reduce((sum, part) => sum + boxOfRow(part)[axis.size], 0);
  }

  isOutOfOrder() {
    const indices = [...this.root.querySelectorAll(ROWS)].map((row) => ariaNumber(row, "rowindex"));
    return indices.some((index, at) => index <= indices[at - 1]);
  }

  bodyRows() {
    return [...this.root.querySelectorAll(ROWS)].filter((row) => row.querySelector(BODY_CELLS));
  }

  boxes(axis) {
    const rows = this.bodyRows();
    const boxes =
      axis === DOWN
        ? rows.map(boxOfRow)
        : [...this.root.querySelectorAll(BODY_CELLS)].map((cell) => cell.getBoundingClientRect());
    return boxes.filter((box) => box.height).sort((a, b) => a[axis.start] - b[axis.start]);
  }

  signature() {
    return this.root.textContent;
  }

  // About how many rows there are if some are not drawn, and whether any columns are not.
  describe() {
    const undrawn = (mover, axis) => {
      if (!mover || this.canvas) return 0;
      const boxes = this.boxes(axis);
      if (!boxes.length) return 0;
      const isInner = this.root.contains(mover.element);
      const whole = isInner ? mover.extent() : this.root.getBoundingClientRect();
      const heads =
        axis === DOWN
          ? [...this.root.querySelectorAll(ROWS)].map(boxOfRow)
          : [...this.root.querySelectorAll("[role=rowheader], tbody th")].map((cell) =>
              cell.getBoundingClientRect(),
            );
      const size = Math.min(
        ...boxes
          .slice(0, 200)
          .map((box) => box[axis.size])
          .filter(Boolean),
      );
      const gaps = gapsBeyond([...boxes, ...heads], whole, mover.window(), axis).filter(
        (gap) => gap > Math.max(size * 0.9, 30),
      );
      return gaps.reduce((sum, gap) => sum + gap, 0) / size;
    };
    return {
      moreRows: Math.round(undrawn(this.down, DOWN)),
      hasMoreColumns: undrawn(this.across, ACROSS) > 0,
    };
  }
}

function stickiness(style) {
  if (style.position !== "sticky") return {};
  const side = (before, after) => (style[before] !== "auto" ? -1 : style[after] !== "auto" ? 1 : 0);
  const [x, y] = [side("left", "right"), side("top", "bottom")];
  return { ...(x && { sticksX: x }), ...(y && { sticksY: y }) };
}

// A row with `display: contents` has no box but its cells'.
function boxOfRow(row) {
  const box = row.getBoundingClientRect();
  return box.height || !row.firstElementChild ? box : row.firstElementChild.getBoundingClientRect();
}
