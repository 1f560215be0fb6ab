// The slides that a deck or a fading carousel hides while it shows another.

const MAYBE_SLIDES = "[class*=slide i], [class*=carousel i], [aria-roledescription], .step, slide";
// The name ends there, or with a CSS module's hash. So it is no animation's, such as `slide-in`.
const SLIDE_NAME =
  /(slides?|slidev?-(container|page|item)|carousel[-_]*(item|cell))(__[\w-]+)?(\s|$)/i;
const OTHER_SLIDES = "slide, [aria-roledescription=slide], .impress-enabled .step";
const DECK_NAME = /(slides|slideshow)(\s|$)/i;
// The parts of a slide that appear one by one.
const STEPS =
  ".reveal .fragment, .shower .next, .impress-enabled .substep, .slidev-vclick-target, " +
  "[data-marpit-fragment]";

const isShowing = (element) =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

class Decks {
  parts = new Map(); // From each slide and step to which of the two it is.
  unread = { slide: 0, step: 0 };

  constructor(options) {
    this.scope = options.scope;
  }

  survey(root) {
    const found = root.querySelectorAll(MAYBE_SLIDES);
    if (!found.length) return;
    for (const slides of slideGroups(found)) {
      const isInDeck = this.parts.has(parentOf(slides[0]));
      if (slides.length > 1 && (isInDeck || slides.some(isShowing)))
        for (const slide of slides) if (!isCopyOfSlide(slide)) this.parts.set(slide, "slide");
    }
    for (const step of root.querySelectorAll(STEPS)) this.parts.set(step, "step");
  }

  // For an element that gave no text.
  noteUnread(element) {
    const kind = this.parts.get(element);
    if (!kind || isShowing(element) || !hasWords(element)) return;
    const { scope } = this;
    if (scope && !liesInChosen(element, scope) && !holdsChosen(element, scope)) return;
    // A stack counts as its slides. They have counted themselves if it is only invisible.
    const inner = [...element.children].filter((each) => this.parts.get(each) === "slide");
    for (const slide of inner) this.noteUnread(slide);
    if (!inner.length) this.unread[kind]++;
    this.parts.delete(element);
  }
}

// Siblings that are each named a slide, or whose parent is named a deck. Outer ones come first.
function slideGroups(found) {
  const groups = new Map();
  const add = (slide) => {
    const parent = parentNode(slide);
    groups.set(parent, (groups.get(parent) ?? new Set()).add(slide));
  };
  for (const element of found) {
    const names = attribute(element, "class") ?? "";
    // Bootstrap calls a whole carousel a slide.
    if (
      matches(element, OTHER_SLIDES) ||
      (SLIDE_NAME.test(names) && !matches(element, ".carousel"))
    )
      add(element);
    if (!DECK_NAME.test(names)) continue;
    const inside = ":scope > :is(section, article, li), :scope > section > section";
    for (const slide of element.querySelectorAll(inside)) add(slide);
  }
  return [...groups.values()].map((group) => [...group]);
}

function hasWords(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); )
    if (node.textContent.trim() && !NEVER_DRAWN.has(localName(parentNode(node)))) return true;
  return false;
}
