// What Python calls. One Reader serves one read of one frame. It uses no timer, because a
// background tab's timers are throttled.

function isScroller(element, style) {
  return (
    /auto|scroll/.test(style.overflowY) &&
    element.clientHeight > 0 &&
    element.scrollHeight > element.clientHeight + 1 &&
    element !== document.documentElement
  );
}

let seenSettled = false;

class Reader {
  scrolled = new Map();
  visited = new Set();
  changes = 0;

  state() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return {
      url: location.href,
      title: document.title,
      type: document.contentType,
      status: navigation?.responseStatus ?? 0,
      ready: document.readyState,
      sinceLoad: (performance.now() - (navigation?.loadEventEnd ?? 0)) / 1000,
      settled: seenSettled,
      hidden: document.hidden,
      width: innerWidth,
      height: innerHeight,
    };
  }

  markSettled() {
    seenSettled = true;
  }

  // How often the content has changed since the first call.
  countChanges(attributes) {
    if (!this.observer) {
      this.observer = new MutationObserver(() => this.changes++);
      const kinds = { subtree: true, childList: true, characterData: true, attributes };
      this.observer.observe(document, kinds);
      eachNode(document, (node, isElement) => {
        if (isElement && rootOf(node)) this.observer.observe(rootOf(node), kinds);
      });
    }
    return this.changes;
  }

  stopCounting() {
    this.observer?.disconnect();
    this.observer = undefined;
  }

  countNodes() {
    return countNodes(document);
  }

  adoptClosedRoots(...nodes) {
    for (const node of nodes) {
      for (
        let root = node.getRootNode();
        root instanceof ShadowRoot;
        root = root.host.getRootNode()
      ) {
        if (root.mode === "closed") closedRoots.set(root.host, root);
      }
    }
  }

  isSelector(selector) {
    try {
      document.createDocumentFragment().querySelector(selector);
      return true;
    } catch {
      return false;
    }
  }

  collect(options) {
    this.found = new Collector(options);
    if (document.documentElement) this.found.element(document.documentElement);
    const { events, frames, opaque, treeHasGaps } = this.found;
    // One string crosses the protocol much faster than a tree of values.
    return JSON.stringify({ events, frames: frames.length, opaque: opaque.length, treeHasGaps });
  }

  elements(list) {
    return this.found[list];
  }

  // The page itself, then the inner scrollers that have not been visited.
  nextScroller() {
    let found = document.scrollingElement;
    if (!found || this.visited.has(found)) {
      found = null;
      eachNode(document, (node, isElement) => {
        if (found || !isElement || this.visited.has(node) || localName(node) === "textarea") return;
        if (isScroller(node, getComputedStyle(node))) found = node;
      });
    }
    if (!found) return null;
    this.remember(found);
    this.visited.add(found);
    this.scroller = found;
    return { scrolls: found.scrollHeight > found.clientHeight + 1 };
  }

  // Move by a share of the scroller's height. Says whether it moved.
  scroll(screens) {
    const { scroller } = this;
    const before = scroller.scrollTop;
    // An observer of the viewport fires only for a scroller that is on the screen.
    if (scroller !== document.scrollingElement) this.reveal(scroller);
    scroller.scrollBy({
      top: screens * Math.min(scroller.clientHeight, innerHeight),
      behavior: "instant",
    });
    return Math.abs(scroller.scrollTop - before) >= 1;
  }

  // Scroll events and observers run when the page is next drawn.
  expectDrawing() {
    this.drawn = false;
    requestAnimationFrame(() => (this.drawn = true));
  }

  hasDrawn() {
    return this.drawn;
  }

  hasMoreBelow() {
    const before = this.scroller.scrollTop;
    const moved = this.scroll(0.1);
    this.scroller.scrollTo({ top: before, behavior: "instant" });
    return moved;
  }

  reveal(element) {
    const { top, bottom } = element.getBoundingClientRect();
    if (top >= 0 && bottom <= innerHeight) return;
    this.rememberAround(element);
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  remember(element) {
    if (!this.scrolled.has(element))
      this.scrolled.set(element, [element.scrollLeft, element.scrollTop]);
  }

  // Note every position that bringing `element` into view can change. Returns the size of the
  // largest piece of it that can be on the screen at once.
  rememberAround(element) {
    const page = document.scrollingElement ?? document.documentElement;
    const size = [page.clientWidth, page.clientHeight];
    this.remember(page);
    for (let above = parentOf(element); above && above !== page; above = parentOf(above)) {
      if (getComputedStyle(above).overflow === "visible" || !above.clientHeight) continue;
      this.remember(above);
      size[0] = Math.min(size[0], above.clientWidth);
      size[1] = Math.min(size[1], above.clientHeight);
    }
    return size;
  }

  async bytes(limit) {
    const blob = await (await fetch(location.href, { cache: "force-cache" })).blob();
    if (blob.size > limit) return null;
    const file = new FileReader();
    await new Promise((resolve) => {
      file.onloadend = resolve;
      file.readAsDataURL(blob);
    });
    const url = String(file.result);
    return url.slice(url.indexOf(",") + 1);
  }

  restoreScroll() {
    for (const [element, [left, top]] of this.scrolled)
      element.scrollTo({ left, top, behavior: "instant" });
    this.scrolled.clear();
  }

  finish() {
    this.stopCounting();
    this.restoreScroll();
  }
}
