// Rectangles as {left, top, right, bottom}, and an index that finds those near one another.

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const SIDES = ["right", "bottom", "left", "top"];

const widthOf = (rect) => rect.right - rect.left;
const heightOf = (rect) => rect.bottom - rect.top;
const hasArea = (rect) => rect.right > rect.left && rect.bottom > rect.top;
const areaOf = (rect) => (hasArea(rect) ? widthOf(rect) * heightOf(rect) : 0);
const plainRect = ({ left, top, right, bottom }) => ({ left, top, right, bottom });
const centreOf = (rect) => [(rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2];
const holdsPoint = (rect, x, y) =>
  x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
const rectsMeet = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const areSameSize = (a, b) =>
  Math.abs(widthOf(a) - widthOf(b)) <= 2 && Math.abs(heightOf(a) - heightOf(b)) <= 2;

const sharedRect = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

const rectAround = (a, b) => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

// How far `rect` passes one side of `bounds`. It is negative if it stays inside.
const excessAt = (side, rect, bounds) =>
  side === "right" || side === "bottom" ? rect[side] - bounds[side] : bounds[side] - rect[side];
const isSideways = (side) => side === "left" || side === "right";

const CELL_WIDTH = 512;
const CELL_HEIGHT = 64;
const MOST_CELLS = 4000;

class RectIndex {
  cells = new Map();
  huge = [];

  add(item) {
    const added = this.eachCell(item.rect, (key) => {
      const cell = this.cells.get(key);
      if (cell) cell.push(item);
      else this.cells.set(key, [item]);
    });
    if (!added) this.huge.push(item);
  }

  // The items whose `rect` meets this one: from each cell, at most the `most` that came last.
  meeting(rect, most = 24) {
    const found = this.huge.filter((item) => rectsMeet(item.rect, rect));
    this.eachCell(rect, (key) => {
      const cell = this.cells.get(key) ?? [];
      for (let at = cell.length - 1, left = most; at >= 0 && left > 0; at--) {
        if (!rectsMeet(cell[at].rect, rect)) continue;
        left--;
        if (!found.includes(cell[at])) found.push(cell[at]);
      }
    });
    return found;
  }

  eachCell(rect, visit) {
    const left = Math.floor(rect.left / CELL_WIDTH);
    const right = Math.floor(rect.right / CELL_WIDTH);
    const top = Math.floor(rect.top / CELL_HEIGHT);
    const bottom = Math.floor(rect.bottom / CELL_HEIGHT);
    if ((right - left + 1) * (bottom - top + 1) > MOST_CELLS) return false;
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit(y * 1021 + x);
    return true;
  }
}
