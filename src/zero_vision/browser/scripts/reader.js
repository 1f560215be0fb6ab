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

// The last is how Streamlit says that its script has not finished.
const BUSY =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [data-test-script-state=running], [data-test-script-state=initial]";
const PLACEHOLDERS =
  "[class*=skeleton i], [data-testid*=skeleton i], [class*=spin i], [class*=load i], [id*=load i], [id*=splash i], [role=status]";

let seenSettled = false;

class Reader {
  scrolled = new Map();
  visited = new Set();
  lists = new Map(); // The lists that need a sweep of their own, by their windows.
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

  // Whether the page looks as if its content is on its way. Words count only while it `isAsking`.
  isBusy(isAsking) {
    const isShown = (element) => {
      const { width, height, top } = element.getBoundingClientRect();
      return (
        top < innerHeight &&
        width > 1 &&
        height > 1 &&
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
      );
    };
    if ([...document.querySelectorAll(BUSY)].some(isShown)) return true;
    const turning = document
      .getAnimations()
      .filter(
        (each) =>
          each.playState === "running" && each.effect.getComputedTiming().iterations === Infinity,
      );
    const targets = turning.map((each) => /** @type {KeyframeEffect} */ (each.effect).target);
    if (targets.some((target) => target?.closest(PLACEHOLDERS) && isShown(target))) return true;
    if (!isAsking) return false;
    const text = document.body?.innerText ?? "";
    const isBlank = !text.trim() && !document.querySelector("canvas, img, iframe, video, svg");
    return isBlank || /^\s*loading(\b.{0,30}(\.\.\.|…))?\s*$/im.test(text);
  }

  countNodes(inShadows) {
    return countNodes(document, inShadows);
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
    return stepsOf(selector).every(isCss);
  }

  collect(options) {
    const { lists } = this;
    const read = () => {
      this.found = new Collector({ ...options, lists });
      return document.documentElement ? this.found.read(document.documentElement) : this.found;
    };
    // A list is found only once its window has been passed.
    const isNew = (pane) => pane.needsSweep && !lists.has(pane.root);
    const late = [...read().panes.found.values()].filter(isNew);
    if (options.positions && late.length) {
      for (const pane of late) lists.set(pane.root, pane);
      read();
    }
    const { events, frames, opaque, treeHasGaps, treeMisreads, panes, closed, reveals } =
      this.found;
    // One string crosses the protocol much faster than a tree of values.
    return JSON.stringify({
      events,
      frames: frames.length,
      opaque: opaque.length,
      treeHasGaps,
      treeMisreads,
      treeKnowsMore: this.found.treeKnowsMore,
      panes: panes.describe(options.scope),
      privateToggles: this.found.privateToggles.length,
      doubtful: reveals.doubtful?.slice(0, 200),
      hasUnrevealed: reveals.isMissing,
      needsDrawing: reveals.needsDrawing,
      unreadInDecks: this.found.decks.unread,
      absent: closed?.absent ?? [],
    });
  }

  // Says whether the pane is still there, and can be scrolled.
  beginSweep(key, goesAcross) {
    const pane = this.found.panes.found.get(key);
    if (!pane?.root.isConnected || !(pane.down || pane.across)) return false;
    this.sweep = new Sweep(pane, goesAcross);
    // Some draw nothing while they are off the screen.
    if (pane.root.contains(pane.down?.element)) this.reveal(pane.root);
    return true;
  }

  sweeping(method, ...values) {
    return this.sweep[method](...values);
  }

  collectPane(options) {
    const { pane } = this.sweep;
    return JSON.stringify(
      new Collector({ ...options, lists: this.lists, swept: pane }).read(pane.element).events,
    );
  }

  // The pass over the page's scrollers leaves alone those of a pane that has been read.
  endSweep(key) {
    const { root, down, canvas } = this.found.panes.found.get(key);
    for (const element of [root, ...root.querySelectorAll("*")]) this.visited.add(element);
    if (canvas && down) this.visited.add(down.element);
    this.sweep = undefined;
  }

  // One of the collector's lists by its name, or the root of a pane by its key.
  elements(name) {
    return this.found[name] ?? [this.found.panes.found.get(name).root];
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
    const response = await fetch(location.href, { cache: "force-cache" });
    // A link that has expired may answer with a picture that says so, which is not the tab's.
    if (!response.ok && response.status !== this.state().status) throw new Error("refused");
    const blob = await response.blob();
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
    this.sweep?.goHome();
    this.restoreScroll();
  }
}
