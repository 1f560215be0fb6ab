// Text that does not show yet, but that a script may reveal once it is scrolled to. A message that
// is kept transparent until it applies looks much the same, so the doubtful cases are reported.

const REVEAL_MARKS =
  "[data-aos], [data-sal], [data-sr-id], [data-scroll], .wow, [class*=on-scroll]";
const SHOWN_BY_USE =
  "[aria-hidden=true], [inert], [aria-live], [role=alert], [role=status], [role=tooltip], " +
  "[role=menu], [role=dialog], [role=tabpanel], [class*=error i], [class*=invalid i], " +
  "[class*=toast i], [class*=tooltip i], [class*='hover:opacity'], [class*='hover:visible']";
const LONG_ENOUGH_FOR_A_SECTION = 200;

class Reveals {
  doubtful = null; // The first transparent text that was read only because it may fade in.
  isMissing = false; // Something that was left out may appear when it is scrolled to.
  needsDrawing = false; // A background tab tells its scripts what is in view only when it draws.
  hiddenInView = new Set(); // Class names. What they hide in view does not wait for scrolling.
  judged = new Set();

  constructor(options) {
    this.options = options;
    this.isDrawn = !document.hidden || options.drawn || options.positions;
  }

  // Whether to leave out an element that is now transparent, or shrunk or cut to nothing.
  staysHidden(element, style) {
    if (element === document.body || !parentOf(element) || isAnimating(element)) return false;
    if (style.position === "absolute" || style.position === "fixed") return true;
    const isBelow = this.isBelowFold(element);
    const isShifted =
      style.opacity === "0" && (style.transform !== "none" || style.translate !== "none");
    const changes = style.transitionDuration !== "0s" || style.animationName !== "none";
    if (changes && matches(element, REVEAL_MARKS)) return false;
    if (style.opacity === "0" && !changes && !isShifted) {
      this.noteMissing(element, style);
      return true;
    }
    if (!isBelow && !document.hidden) {
      this.noteMissing(element, style);
      return true;
    }
    if (isSection(element) || (isShifted && !matches(element, SHOWN_BY_USE))) return false;
    if (matches(element, SHOWN_BY_USE) || this.hasTwinInView(element)) return true;
    const text = element.textContent.trim();
    this.needsDrawing ||= !isBelow && !this.isDrawn && !!text;
    // With scrolling, it is read when it does appear.
    if (!isBelow || this.options.positions) return true;
    if (text && this.isInScope(element)) this.doubtful ??= text;
    return false;
  }

  // For text that `visibility` hides.
  noteInvisible(node) {
    let top = parentOf(node);
    for (let above = top; above; above = parentOf(above)) {
      if (this.isMissing || this.judged.has(above)) return;
      if (getComputedStyle(above).visibility === "visible") break;
      this.judged.add(above);
      top = above;
    }
    this.noteMissing(top, getComputedStyle(top));
  }

  // What waits for scrolling is a block of words that keeps an empty place in the page's flow.
  noteMissing(element, style) {
    if (this.isMissing || this.options.positions) return;
    const isAway = this.isBelowFold(element) || element.getBoundingClientRect().bottom < 0;
    if (!isAway && this.isDrawn) return;
    if (!/^(block|flex|grid|list-item|table|flow-root)$/.test(style.display)) return;
    const box = element.getBoundingClientRect();
    if (box.width < 100 || box.height < 10 || box.right <= 0 || box.left >= innerWidth) return;
    if (element.closest(SHOWN_BY_USE) || this.hasTwinInView(element)) return;
    const controls = [...element.querySelectorAll("a, button, script, style")];
    const length = (each) => each.textContent.replace(/\s+/g, "").length;
    const prose = controls.reduce((rest, each) => rest - length(each), length(element));
    if ((prose < 6 && !isSection(element)) || matches(element, "a, button")) return;
    if (!this.isInScope(element) || !keepsItsPlace(element, box)) return;
    if (isAway) this.isMissing = true;
    else this.needsDrawing = true;
  }

  isBelowFold(element) {
    const { top, bottom } = element.getBoundingClientRect();
    if (top >= 0 && bottom < 0.6 * innerHeight) this.hiddenInView.add(attribute(element, "class"));
    return top >= innerHeight;
  }

  hasTwinInView(element) {
    const name = attribute(element, "class");
    return !!name && this.isDrawn && this.hiddenInView.has(name);
  }

  isInScope(element) {
    const { scope } = this.options;
    return !scope || liesInChosen(element, scope) || holdsChosen(element, scope);
  }
}

const isSection = (element) =>
  element.textContent.trim().length > LONG_ENOUGH_FOR_A_SECTION ||
  matches(element, "h1, h2, h3, section, :has(h1, h2, h3)");

// Unlike a pop-up, a layer of a stack, or the inside of something that is closed.
function keepsItsPlace(element, box) {
  for (let inner = element; parentOf(inner); inner = parentOf(inner)) {
    const { position, overflow } = getComputedStyle(inner);
    if (inner === document.body) break;
    if (position === "absolute" || position === "fixed") return false;
    if (/hidden|clip/.test(overflow) && liesOutside(box, inner.getBoundingClientRect()))
      return false;
  }
  const covers = (other) => {
    const { left, top } = other?.getBoundingClientRect() ?? {};
    return Math.abs(left - box.left) < 2 && Math.abs(top - box.top) < 2 && other.offsetHeight > 1;
  };
  return ![element.previousElementSibling, element.nextElementSibling].some(covers);
}
