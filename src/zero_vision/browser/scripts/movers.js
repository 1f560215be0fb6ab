// The two ways to scroll something: by its scroll position, or by wheel events that it listens for.

const DOWN = {
  start: "top",
  end: "bottom",
  size: "height",
  scroll: "scrollTop",
  whole: "scrollHeight",
  client: "clientHeight",
  overflow: "overflowY",
  delta: "Y",
};
const ACROSS = {
  start: "left",
  end: "right",
  size: "width",
  scroll: "scrollLeft",
  whole: "scrollWidth",
  client: "clientWidth",
  overflow: "overflowX",
  delta: "X",
};
const TO_START = -1e7;

const scrolls = (element, axis) =>
  element[axis.client] > 0 &&
  element[axis.whole] > element[axis.client] + 1 &&
  /auto|scroll/.test(getComputedStyle(element)[axis.overflow]);

function nearestScroller(inner, last, axis) {
  for (let above = inner; above && above !== document.documentElement; above = parentOf(above)) {
    if (scrolls(above, axis) && above !== document.scrollingElement && !(above === inner && last))
      return above;
    if (above === last) break;
  }
  return null;
}

const longest = (elements, axis) =>
  elements.filter((each) => scrolls(each, axis)).sort((a, b) => b[axis.whole] - a[axis.whole])[0];

// The scroller around some content of `root`, or else a bare scrollbar that `root` obeys.
function scrollerWithin(root, content, axis) {
  const isBare = (each) => !each.textContent.trim() && localName(each) !== "textarea";
  const near = () => [...root.querySelectorAll(":scope > *, :scope > * > *")].filter(isBare);
  const found = nearestScroller(content, root, axis) ?? longest(near(), axis);
  return found ? new Scrollbar(found, axis) : null;
}

function scrollerAround(element, axis) {
  const page = document.scrollingElement;
  const found =
    nearestScroller(parentOf(element), null, axis) ??
    (page?.[axis.whole] > page?.[axis.client] + 1 && page);
  return found ? new Scrollbar(found, axis, element) : null;
}

// The clear scroller that lies over a painted grid.
function scrollerOver(canvas, axis) {
  let above = parentOf(canvas);
  for (let left = 4; above && left--; above = parentOf(above)) {
    const found = longest([...above.querySelectorAll("div")], axis);
    if (found) return new Scrollbar(found, axis);
  }
  return null;
}

// A window of `root` that cuts off something longer, which holds `content`.
function wheelWithin(root, content, axis) {
  let long = content;
  const length = (element) => element.getBoundingClientRect()[axis.size];
  for (let above = parentOf(content); above && root.contains(above); above = parentOf(above)) {
    const cuts = /hidden|clip/.test(getComputedStyle(above)[axis.overflow]);
    if (cuts && above[axis.client] > 0 && length(long) > above[axis.client] + 4)
      return new Wheel(above, axis, long);
    if (long === content && length(above) > length(root) + 4 && length(content) <= length(root))
      long = above;
  }
  return null;
}

class Mover {
  constructor(element, axis) {
    this.element = element;
    this.axis = axis;
  }

  window() {
    if (this.element === document.scrollingElement)
      return new DOMRect(0, 0, innerWidth, innerHeight);
    return this.element.getBoundingClientRect();
  }

  size() {
    return Math.min(this.element[this.axis.client], this.axis === DOWN ? innerHeight : innerWidth);
  }

  offset() {
    return 0;
  }

  // How far it has moved the content of `root` against `root` itself.
  offsetWithin(root) {
    return root.contains(this.element) ? this.offset() : 0;
  }
}

class Scrollbar extends Mover {
  // With a `target`, it moves only as far as it takes to show all of that.
  constructor(element, axis, target) {
    super(element, axis);
    this.target = target;
  }

  offset() {
    return this.element[this.axis.scroll];
  }

  extent() {
    const { start, end, whole, client } = this.axis;
    // The position counts down from zero where the content starts at the far end.
    const { direction, flexDirection } = getComputedStyle(this.element);
    const isReversed =
      this.axis === DOWN ? flexDirection === "column-reverse" : direction === "rtl";
    const first =
      this.window()[start] -
      this.offset() -
      (isReversed ? this.element[whole] - this.element[client] : 0);
    return { [start]: first, [end]: first + this.element[whole] };
  }

  // Says whether it may have moved.
  move(pixels) {
    const { start, end } = this.axis;
    if (this.target) {
      const [box, window] = [this.target.getBoundingClientRect(), this.window()];
      pixels =
        pixels < 0
          ? box[start] - window[start]
          : Math.min(pixels, Math.max(box[end] - window[end], 0));
    }
    const before = this.offset();
    this.element.scrollBy({ [start]: pixels, behavior: "instant" });
    // A script that set a bare scrollbar may ignore its next event, taking it for its own echo.
    if (!this.element.textContent.trim()) this.element.dispatchEvent(new Event("scroll"));
    return Math.abs(this.offset() - before) >= 1;
  }

  moveTo(offset) {
    this.element.scrollTo({ [this.axis.start]: offset, behavior: "instant" });
  }

  settle() {}
}

class Wheel extends Mover {
  gain = 0; // Pixels moved for each that the wheel asks for. Zero until it is measured.

  constructor(element, axis, content) {
    super(element, axis);
    this.content = content;
  }

  offset() {
    return this.window()[this.axis.start] - this.content.getBoundingClientRect()[this.axis.start];
  }

  extent() {
    return this.content.getBoundingClientRect();
  }

  move(pixels) {
    // Until the gain is known, a short turn makes sure that nothing is passed over.
    const turn =
      this.gain || pixels === TO_START
        ? pixels / (this.gain || 1)
        : Math.sign(pixels) * Math.min(Math.abs(pixels), 100);
    this.last = { turn, from: this.offset() };
    this.turn(turn);
    return true;
  }

  moveTo(offset) {
    this.turn((offset - this.offset()) / (this.gain || 1));
  }

  // Called once the page has answered a move. One that met an end says too little.
  settle() {
    if (this.last)
      this.gain = Math.max(
        this.gain,
        Math.abs(this.last.turn) > 1e5 ? 0 : (this.offset() - this.last.from) / this.last.turn,
      );
    this.last = undefined;
  }

  turn(pixels) {
    const { left, top, width, height } = this.window();
    const { delta } = this.axis;
    const event = new WheelEvent("wheel", {
      [`delta${delta}`]: pixels,
      [`wheelDelta${delta}`]: Math.round(-1.2 * pixels), // The older measure, which some prefer.
      clientX: left + width / 2,
      clientY: top + height / 2,
      view: window,
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    this.content.dispatchEvent(event);
  }
}

// Of things in order along an axis, the unbroken run that lies in the window. A gap of `share`
// of the window breaks a run.
function runInWindow(things, window, axis, share) {
  const runs = [];
  let reach = -Infinity;
  for (const thing of things) {
    if (thing.startsRun || thing.box[axis.start] - reach > Math.max(share * window[axis.size], 4))
      runs.push([]);
    runs.at(-1).push(thing);
    reach = Math.max(reach, thing.box[axis.end]);
  }
  const seen = (run) =>
    Math.min(run.at(-1).box[axis.end], window[axis.end]) -
    Math.max(run[0].box[axis.start], window[axis.start]);
  return runs.sort((a, b) => seen(b) - seen(a))[0] ?? [];
}

// The lengths of the stretches of `whole` that no box covers and that the window does not show.
function gapsBeyond(boxes, whole, window, axis) {
  const { start, end } = axis;
  const gaps = [];
  let reach = whole[start];
  for (const box of [...boxes, window].sort((a, b) => a[start] - b[start])) {
    if (Math.min(box[start], whole[end]) > reach)
      gaps.push(Math.min(box[start], whole[end]) - reach);
    reach = Math.max(reach, box[end]);
  }
  return whole[end] > reach ? [...gaps, whole[end] - reach] : gaps;
}
