// Panes: the editors, terminals, grids and lists of a page, which may draw only what is in view.

// A script that leaves room for rows that it has not drawn writes their size into a style.
const SIZED_BY_SCRIPT =
  /(?:height|padding(?:-top|-bottom)?|margin-top): ?[^;]*?\d{3,}(?:\.\d+)?(?:e\+\d+)?px/;
const WIDENED_BY_SCRIPT = /width: ?\d{4,}(?:\.\d+)?px/;
const PLACED_ROW = '[style*="height"] > :is([style*="top"], [style*="translate"])';

class Panes {
  found = new Map(); // By key.
  examined = new Set();

  constructor(options) {
    this.options = options;
  }

  // A pane that is being swept keeps its movers.
  add(element, make) {
    const key = keyOf(element);
    const pane =
      this.options.swept?.key === key
        ? this.options.swept
        : Object.assign(make(), { key, element });
    this.found.set(key, pane);
    return pane;
  }

  grid(element) {
    return this.add(element, () => new Grid(element)).refresh();
  }

  // Called for every block.
  noteList(element, attributes) {
    const { lists } = this.options;
    if (lists.size && lists.has(element)) {
      this.add(element, () => lists.get(element));
      return { ...attributes, pane: keyOf(element) };
    }
    const style = attribute(element, "style");
    if (!style) return attributes;
    const isTall = SIZED_BY_SCRIPT.test(style);
    if (isTall && !isFilledBox(element, style)) this.examine(element, moverOfList(element));
    const wide =
      (isTall || WIDENED_BY_SCRIPT.test(style)) && nearestScroller(element, null, ACROSS);
    if (wide) this.examine(element, new Scrollbar(wide, DOWN));
    return attributes;
  }

  examine(sized, mover) {
    if (!mover || this.examined.has(mover.element)) return;
    const inPane = (pane) =>
      pane.kind !== "list" &&
      (pane.root.contains(sized) || (pane.down?.element === mover.element && pane.canvas));
    if (
      [...this.found.values()].some(inPane) ||
      sized.closest(EDITORS.map((each) => each.root).join())
    )
      return;
    this.examined.add(mover.element);
    const list = new List(mover);
    if (list.across || list.describe().total) this.add(mover.element, () => list);
  }

  // What each pane leaves undrawn, for those that `scope` selects or lies in.
  describe(scope) {
    const panes = [...this.found.values()];
    // An outer scroller's empty stretch may be an editor's or a grid's.
    const isExplained = (list) =>
      panes.some(
        (pane) =>
          pane.kind !== "list" &&
          pane.down?.element === list.root &&
          (pane.canvas || pane.describe().total || pane.describe().moreRows),
      );
    return panes
      .filter((pane) => pane.kind !== "list" || !isExplained(pane))
      .filter(
        ({ root, element }) => !scope || liesInChosen(element, scope) || holdsChosen(root, scope),
      )
      .map((pane) => ({
        key: pane.key,
        kind: pane.kind,
        needsSweep: pane.needsSweep,
        ...pane.describe(),
      }));
  }
}

// A picture or its frame, whose size leaves no room for anything else.
const isFilledBox = (element, style) =>
  !/padding|margin-top/.test(style) &&
  element.offsetHeight < innerHeight &&
  (LEAVES.has(localName(element)) ||
    (!element.textContent.trim() && !!element.querySelector("img")));

function moverOfList(sized) {
  for (
    let above = parentOf(sized);
    above && above !== document.documentElement;
    above = parentOf(above)
  ) {
    if (above === document.scrollingElement) break;
    const { overflowY } = getComputedStyle(above);
    if (overflowY === "visible" || !above.clientHeight) continue;
    if (scrolls(above, DOWN)) return new Scrollbar(above, DOWN);
    if (/hidden|clip/.test(overflowY) && sized.offsetHeight > 1.5 * above.clientHeight)
      return new Wheel(above, DOWN, sized);
  }
  return scrollerAround(document.documentElement, DOWN);
}

class List {
  kind = "list";

  constructor(mover) {
    this.down = mover;
    this.root = mover.element;
    this.across = this.lacksColumns() ? new Scrollbar(this.root, ACROSS) : null;
    // The pass over the page's scrollers goes only down, and only by their scroll position.
    this.needsSweep = mover instanceof Wheel || !!this.across;
  }

  // Whether a window that is full of columns has empty room beside it.
  lacksColumns() {
    if (this.root === document.scrollingElement || !scrolls(this.root, ACROSS)) return false;
    const boxes = [];
    eachNode(this.root, (node, isElement) => {
      if (isElement ? LEAVES.has(localName(node)) : node instanceof Text && node.data.trim())
        boxes.push((isElement ? node : parentOf(node)).getBoundingClientRect());
    });
    const mover = new Scrollbar(this.root, ACROSS);
    const window = mover.window();
    const lefts = new Set(boxes.filter((box) => box.width).map((box) => Math.round(box.left)));
    const isFull = boxes.some((box) => box.right > window.right - 0.25 * window.width);
    const gaps = gapsBeyond(boxes, mover.extent(), window, ACROSS);
    const pitch = Math.max(window.width / lefts.size, 60);
    return lefts.size >= 3 && isFull && gaps.some((gap) => gap > pitch);
  }

  // Nothing says which of its rows and columns are pinned.
  covered(mover) {
    return mover.size() / 4;
  }

  // The boxes of its content, found by opening everything that is taller than the window.
  boxes() {
    const boxes = [];
    const limit = this.down.size();
    const open = (parent) => {
      for (const child of parent.querySelectorAll(":scope > *")) {
        const box = child.getBoundingClientRect();
        const isWhole =
          LEAVES.has(localName(child)) ||
          rootOf(child) ||
          localName(child) === "svg" ||
          [...child.childNodes].some((node) => node instanceof Text && node.data.trim());
        if (isWhole) boxes.push(box);
        else if (box.height >= limit * 0.9 || !box.height) open(child);
        else if (child.textContent.trim() || child.querySelector("img, svg, canvas, video, input"))
          boxes.push(box);
      }
    };
    open(this.root);
    return boxes.filter((box) => box.height).sort((a, b) => a.top - b.top);
  }

  signature() {
    return this.root.textContent;
  }

  // `total` is about how many rows there are, if some are not drawn.
  describe() {
    const [window, boxes] = [this.down.window(), this.boxes()];
    const run = runInWindow(
      boxes.map((box) => ({ box })),
      window,
      DOWN,
      0.15,
    ).map(({ box }) => box);
    const shown = new Set(run.map((box) => Math.round(box.top))).size;
    const hasMoreColumns = !!this.across;
    if (shown < 3) return { shown, hasMoreColumns, total: null };
    const [top, bottom] = [run[0].top, Math.max(...run.map((box) => box.bottom))];
    const pitch = (bottom - top) / shown;
    // Rows that are left out border on a window that is full. A page's blank end need not.
    const isFull =
      Math.min(bottom, window.bottom) - Math.max(top, window.top) > 0.6 * window.height &&
      bottom > window.bottom - 0.15 * window.height;
    const gaps = gapsBeyond(boxes, this.down.extent(), window, DOWN).filter(
      (gap) =>
        gap >
        Math.max(
          Math.min(2 * pitch, window.height / 2),
          this.root === document.scrollingElement ? window.height : 100,
        ),
    );
    const missing = gaps.reduce((sum, gap) => sum + gap, 0);
    if (!isFull) return { shown, hasMoreColumns, total: null };
    const total = missing ? shown + Math.ceil(missing / pitch) : this.slots();
    return { shown, hasMoreColumns, total };
  }

  // A small gap may be a margin, but not if a script has placed the rows at even steps, in a box
  // that is an exact number of steps tall. Gives that number, if some of the rows are not drawn.
  slots() {
    if (this.root === document.scrollingElement) return null;
    const holder = this.root.querySelector(PLACED_ROW)?.parentElement;
    const rows = [...(holder?.children ?? [])];
    if (rows.length < 3 || getComputedStyle(rows[0]).position !== "absolute") return null;
    const tops = [...new Set(rows.map((row) => row.getBoundingClientRect().top))];
    tops.sort((a, b) => a - b);
    const step = (tops.at(-1) - tops[0]) / (tops.length - 1);
    const { height } = holder.getBoundingClientRect();
    const count = Math.round(height / step);
    const isEven = tops.every((top, at) => Math.abs(top - tops[0] - at * step) < 1);
    const isExact = Math.abs(height - count * step) < 1 && height > this.down.size();
    return isEven && isExact && count > tops.length ? count : null;
  }
}

// One pass over a pane, which ends by putting it back.
class Sweep {
  constructor(pane, goesAcross) {
    this.pane = pane;
    this.goesAcross = goesAcross;
    this.homes = [pane.down, pane.across].filter(Boolean).map((mover) => [mover, mover.offset()]);
    this.drift = pane.landmark?.();
  }

  // To the start, or on to the first part that is not drawn. Says whether it may have moved.
  move(direction, toStart) {
    const mover = this.pane[direction];
    if (!mover) return false;
    this.moving = mover;
    this.from = mover.offset();
    return mover.move(toStart ? TO_START : this.stride(mover));
  }

  offsetOf(direction) {
    return this.pane[direction]?.offset() ?? 0;
  }

  // Back to an offset that it has been at.
  revisit(direction, offset) {
    this.moving = this.pane[direction];
    this.moving.moveTo(offset);
  }

  // Views must overlap, and pinned rows and columns cover part of the window.
  stride(mover) {
    const { axis } = mover;
    const [window, size] = [mover.window(), mover.size()];
    // What a grid draws outside its window depends on which way it last moved.
    if (this.goesAcross)
      return Math.ceil(Math.max(0.85 * (size - this.pane.covered(mover)), size / 4));
    const run = runInWindow(
      this.pane.boxes(axis).map((box) => ({ box })),
      window,
      axis,
      0,
    );
    const ahead = run.reduce(
      (reach, { box }) => Math.max(reach, box[axis.end] - window[axis.end]),
      0,
    );
    return Math.ceil(ahead + 0.75 * size);
  }

  state() {
    return { text: this.pane.signature(), offset: this.moving?.offset() ?? 0 };
  }

  hasMoved() {
    this.moving.settle();
    return Math.abs(this.moving.offset() - this.from) >= 1;
  }

  // Says whether it had to move. The wheel, and an editor that has drifted, take several tries.
  goHome() {
    const isAway = ([mover, home]) => Math.abs(mover.offset() - home) >= 1;
    if (this.drift && !this.homes.some(isAway)) {
      this.homes[0][1] += this.drift();
      this.drift = undefined;
    }
    const away = this.homes.filter(isAway);
    for (const [mover, home] of away) {
      this.moving = mover;
      mover.moveTo(home);
    }
    return away.length > 0;
  }
}
