// One pass over the drawn tree, giving the events that document/model.py builds a document from.

const CLOSE = 0;
const MAX_NESTED_CALLS = 300;

class Collector {
  constructor(options) {
    this.options = options;
    this.events = [];
    this.frames = [];
    this.opaque = [];
    this.concealed = []; // Drawn nowhere, yet in Chrome's accessibility tree.
    this.secrets = [];
    this.privateToggles = [];
    this.treeHasGaps = false;
    this.treeMisreads = false; // Chrome's tree lacks or garbles something that is drawn.
    this.treeKnowsMore = false;
    this.focused = options.a11y ? focusedElement() : null;
    this.generator = new Generated();
    this.panes = new Panes(options);
    this.toggles = new Toggles();
    this.reveals = new Reveals(options);
    this.slidOut = new Set(); // Texts.
    this.waiting = new Set(); // Slides.
    this.decks = new Decks(options);
    this.inLine = new Set(); // Blocks that are parts of one line.
    this.copies = new Copies();
    this.currentPages = new Set();
    this.closed = options.collapsed ? new ClosedParts() : null;
    this.special = new Map(); // Elements that are read in their own way, or with null not at all.
    this.kinds = new Map(); // Elements whose kind is not that of their tag or display.
    this.deferred = [];
    this.depth = 0;
    this.shadowDepth = 0;
    this.lastText = null; // On the current line.
    this.isAtEdge = false; // Of a box that is placed on its own, since that text.
    this.lineStart = -1; // How many events there were at the last edge of a block.
    this.meaningful = options.plain || options.a11y ? MEANINGFUL_IN_TEXT : MEANINGFUL_INLINE;
    this.written = 0; // Counts texts and fields.
    this.block = {};
    this.bounds = pageBounds();
    this.origin = { x: -scrollX, y: -scrollY };
    this.grid = null;
    this.charts = new Set();
    this.rowLevel = Number.NaN;
    this.chart = null;
    this.outlines = new Set(); // Elements that may be one.
    this.outline = null;
    this.lastOutline = null;
    this.struck = false;
    this.undrawn = false; // In a closed part or a canvas's fallback, where geometry means nothing.
    this.ignoresVisibility = false;
  }

  read(top) {
    this.survey(top.getRootNode());
    this.outline = outlineAround(this, top);
    const { events, deferred } = this;
    this.element(top);
    for (const { element, state } of deferred) Object.assign(this, state).element(element);
    const joined = (list) =>
      list.flatMap((event) => (event.state ? joined(event.state.events) : [event]));
    this.events = deferred.length ? joined(events) : events;
    return this;
  }

  // A page can nest deeper than calls can, so what lies that deep is read afterwards.
  defer(element) {
    const later = { element, state: { ...this, events: [], depth: 0, lineStart: -1 } };
    for (const name of ["treeHasGaps", "treeMisreads", "treeKnowsMore"]) delete later.state[name];
    this.deferred.push(later);
    this.events.push(later);
    this.written++;
  }

  // Find what is rare with a query for each root, so that no other element pays for it.
  survey(root) {
    findFormulas(root, this.special);
    findEditors(root, this.special, this.options.selector);
    findCharts(root, this.charts);
    findUnusualTables(root, this.kinds);
    if (!this.options.a11y && !this.options.article) findOutlines(root, this.outlines);
    if (!this.options.a11y) findCurrentPages(root, this.currentPages);
    this.decks.survey(root);
    this.closed?.survey(root);
  }

  /** @param {Siblings} [siblings] */
  element(element, siblings) {
    const tag = localName(element);
    if (NEVER_DRAWN.has(tag) || (tag === "tspan" && isHalo(element))) return;
    const special = this.special.size ? this.special.get(element) : undefined;
    if (special === null) return;
    const style = getComputedStyle(element);
    const { display } = style;
    // Each question to a style costs, and what is taken out of the flow is never inline.
    const position = display === "inline" ? "static" : style.position;
    const { written } = this;
    const isSlide = this.closed && this.decks.parts.has(element);
    if (isSlide && (this.undrawn || isShut(element, style))) {
      this.closedSlide(element, tag, style);
    } else if (this.closed?.labels.has(element) && isShut(element, style)) {
      this.closedPart(this.closed.labels.get(element), style, () =>
        this.drawn(element, tag, style, "block"),
      );
    } else if (display === "none" || display === "") {
      if (tag === "input" && standsBehindDrawing(element)) this.toggle(element);
    } else if (this.isHidden(element, tag, style, display, position)) {
      // A cell that does not show still takes up its column.
      const isCell = !this.grid && this.kindOf(element, tag, display) === "cell";
      if (isCell) this.events.push([tag, "cell", ATTRIBUTES.get(tag)?.(element, style, {}) ?? {}]);
      this.hidden(element, tag, style);
      if (isCell) this.events.push(CLOSE);
    } else {
      const start = this.events.length;
      if (special) this.standIn(element, style, special);
      else this.drawn(element, tag, style, display);
      siblings?.add(element, style, position, start, this.events.length);
    }
    if (this.decks.parts.size && written === this.written) this.decks.noteUnread(element);
  }

  kindOf(element, tag, display) {
    return (
      (this.kinds.size && this.kinds.get(element)) ||
      (KIND_OF_TABLE_TAG.get(tag) ?? KINDS.get(display)) ||
      (display.startsWith("inline") ? "inline" : "block")
    );
  }

  isHidden(element, tag, style, display, position) {
    if (LEAVES.has(tag) && style.visibility !== "visible" && !this.ignoresVisibility) return true;
    if (this.undrawn) return clipsToNothing(style);
    const isBox = display !== "inline" && display !== "contents";
    const isErased =
      style.opacity === "0" ||
      (isBox && mayBeShaped(element, tag, position) && isShapedAway(element, style, position));
    if (isErased && this.reveals.staysHidden(element, style)) return true;
    if (!isBox) return false;
    const clips = style.overflow !== "visible";
    if (isOutOfSight(element, style, position, clips)) return true;
    if (!clips || this.options.clipped) return false;
    for (const node of slidOutOf(element, style)) this.slidOut.add(node);
    for (const slide of slidesOutside(element, style)) {
      if (isCopyOfSlide(slide)) this.special.set(slide, null);
      else this.waiting.add(slide);
    }
    return false;
  }

  hidden(element, tag, style) {
    // A restyled control is itself invisible, but holds the state that is drawn beside it.
    const control = tag === "input" ? element : onlyInputIn(element);
    if (control && isRestyled(control)) return this.toggle(control);
    if (this.options.a11y && isRestyledPicker(element, tag, style))
      return this.drawn(element, tag, style, "inline");
    const { escaping, staying } = splitByEscape(element, style);
    const spoken = this.options.a11y && !escaping.length && offscreenText(element);
    if (spoken) this.events.push(["span", "inline", { spoken }], CLOSE);
    for (const node of staying) this.concealed.push(node);
    for (const node of escaping) this.element(node);
  }

  // A formula or an editor, in place of the elements that draw it.
  standIn(element, style, read) {
    if (style.visibility !== "visible" && !this.ignoresVisibility) return;
    const [tag, kind, attributes, readsInside] = read(this.panes);
    const { selector } = this.options;
    if (selector && (isChosen(element, selector) || holdsChosen(element, selector)))
      attributes.chosen = true;
    if (this.options.positions && kind !== "inline")
      attributes.place = placeInScroller(this, element);
    this.events.push([tag, kind, attributes]);
    if (readsInside) this.content(element, tag, style, "block", attributes);
    this.events.push(CLOSE);
    this.treeMisreads = true;
    this.lastText = null;
    this.written++;
  }

  drawn(element, tag, style, display) {
    const isLeaf = LEAVES.has(tag) || (tag === "object" && !!element.contentWindow);
    const role = attribute(element, "role");
    if ((tag === "input" || role) && this.toggles.isLeftToLabel(element, style)) return;
    const { outline, lastOutline } = this;
    if (!outline && this.outlines.size && this.outlines.has(element) && !this.undrawn)
      this.outline = asOutline(this, element);
    if (this.outline) this.lastOutline = this.outline;
    let kind = this.kindOf(element, tag, display);
    if (this.outline && kind !== "inline") kind = "block";
    const isItemInLine = kind === "block" && this.inLine.size > 0 && this.inLine.has(element);
    if (isItemInLine || (kind !== "inline" && staysInLine(element, tag, style))) kind = "inline";
    const hasEdges = isItemInLine || (tag === "tspan" && matches(element, "[x], [y]"));
    this.isAtEdge ||= hasEdges;

    const { options, events, block, bounds, origin, grid, chart, struck, written } = this;
    let attributes = attributesOf(this, element, tag, style, kind, role);
    if (this.outline !== outline) (attributes ??= {}).outline = true;
    if (options.clipped) {
      this.bounds = boundsWithin(element, style, bounds);
      if (kind !== "inline" || display.startsWith("inline-")) this.block = attributes ??= {};
    }
    if (options.a11y && display.startsWith("inline-")) (attributes ??= {}).boxed = true;
    if (this.waiting.size && this.waiting.has(element)) (attributes ??= {}).waiting = true;
    if (options.struck) this.struck ||= style.textDecorationLine.includes("line-through");
    if (kind !== "inline" && !this.undrawn) {
      attributes = this.panes.noteList(element, attributes);
      if (options.positions) notePlace(this, element, style, (attributes ??= {}));
    }
    if (role || grid || kind === "table")
      attributes = withGridPlace(this, element, role, kind, attributes);
    const { rowLevel } = this;
    if (kind === "row" || role === "row") this.rowLevel = levelOfRow(element);
    else if (rowLevel >= 0 && (kind === "cell" || CELL_ROLES.has(role)))
      (attributes ??= {}).depth = rowLevel;
    if (this.charts.size && this.charts.has(element)) {
      this.chart = new Chart(element);
      (attributes ??= {}).chart = true;
    } else if (chart && isChartText(element, tag)) (attributes ??= {}).spot = chart.spotOf(element);
    if (isLeaf) noteLeaf(this, element, tag, (attributes ??= {}));
    else if (!role && tag.includes("-") && isPrivateToggle(element, tag))
      (attributes ??= {}).toggle = this.privateToggles.push(element) - 1;

    const isMeaningful = this.meaningful.has(tag) && !this.struck;
    const emitted = kind !== "inline" || attributes || isMeaningful;
    const breaksLine = kind !== "inline" || isLeaf;
    const event = emitted && (attributes ? [tag, kind, attributes] : [tag, kind]);
    if (outline && (attributes?.type || isToggle(element))) outline.mark(this, element);
    if (event) events.push(event);
    if (breaksLine) this.lastText = null;
    if (kind !== "inline") this.lineStart = events.length;
    if (tag === "label") this.toggle(this.toggles.ledBy(element), element);
    if (tag === "canvas") this.fallback(element, style, attributes);
    else if (tag === "use") addCopies(this, element, style);
    else if (!isLeaf && (display === "inline" || !this.isSkipped(style))) {
      const holdsCodeLines = this.content(element, tag, style, display, attributes);
      if (holdsCodeLines && event) (event[2] ??= {}).code = true;
      if (event?.[2]?.code && this.lastOutline !== lastOutline) event[2].code = undefined;
    }
    if (role === "img" && written === this.written && !options.a11y && !isLeaf)
      addRating(this, element, style);
    if (event && written === this.written && (kind === "cell" || (role && CELL_ROLES.has(role)))) {
      const icon = iconLabel(element);
      if (icon) (event[2] ??= {}).icon = icon;
    }
    if (breaksLine) this.lastText = null;
    if (event) events.push(CLOSE);
    if (tag === "img" && options.a11y)
      for (const link of mapLinks(element)) events.push(link, CLOSE);
    if (tag === "input" && !options.a11y && isToggle(element))
      addText(this, this.generator.caption(element));
    if (kind !== "inline") this.lineStart = events.length;
    this.isAtEdge ||= hasEdges;
    this.block = block;
    this.bounds = bounds;
    this.origin = origin;
    this.grid = grid;
    this.rowLevel = rowLevel;
    this.chart = chart;
    this.outline = outline;
    this.struck = struck;
  }

  // A control that is drawn by other elements, or whose mark leads its label.
  toggle(control, label) {
    if (!control || (!label && this.toggles.isLeftToLabel(control))) return;
    const tag = localName(control);
    const style = getComputedStyle(control);
    const attributes = attributesOf(
      this,
      control,
      tag,
      style,
      "inline",
      attribute(control, "role"),
    );
    const leads = !!label && showsWords(label);
    this.outline?.mark(this, parentOf(control));
    this.events.push([tag, "inline", { ...attributes, leads }], CLOSE);
    this.treeMisreads ||= !control.checkVisibility({ visibilityProperty: true });
    this.lastText = null;
    this.written++;
  }

  isSkipped(style) {
    const visibility = style.contentVisibility;
    this.treeHasGaps ||= visibility === "auto";
    return visibility === "hidden" && !this.undrawn;
  }

  fallback(canvas, style, attributes) {
    if (!attributes.fallback) return;
    const { undrawn } = this;
    this.undrawn = true;
    this.content(canvas, "canvas", style, "block");
    this.undrawn = undrawn;
  }

  // A step in a hidden slide needs no marks, and a stack needs only those of its slides.
  closedSlide(element, tag, style) {
    const { parts } = this.decks;
    const isStack = [...element.children].some((each) => parts.get(each) === "slide");
    const isInner = parts.get(element) === "step" && this.undrawn;
    const display = isInner && style.display !== "none" ? style.display : "block";
    const label = isStack || isInner ? null : this.closed.labels.get(element) || parts.get(element);
    this.waiting.delete(element);
    this.closedPart(label, style, () => this.drawn(element, tag, style, display));
  }

  closedPart(label, style, read) {
    const { undrawn, ignoresVisibility } = this;
    this.undrawn = this.treeMisreads = true;
    this.ignoresVisibility ||= style.visibility !== "visible";
    if (label !== null) this.events.push(["div", "block", { collapsed: label }]);
    read();
    if (label !== null) this.events.push(CLOSE);
    Object.assign(this, { undrawn, ignoresVisibility, lastText: null });
  }

  // Says whether the content is nothing but lines of code, each in a block of its own.
  content(element, tag, style, display, attributes) {
    const root = rootOf(element);
    if (root) {
      this.shadowDepth++;
      this.survey(root);
    }
    const generates = this.shadowDepth > 0 || this.generator.likely.has(element);
    if (generates) addText(this, this.generator.text(element, "::before", this.lastText), element);
    if (tag === "q") pushText(this, "“");
    const type = { style }; // How its text is set, filled in on first need: styles are slow to ask.
    const prompts = (tag === "pre" || tag === "code") && takeGutter(this, element);
    const start = this.events.length;
    const assigned = tag === "slot" ? element.assignedNodes?.() : undefined;
    const siblings = display === "inline" ? undefined : new Siblings(this.events, style, display);
    if (siblings?.isFlex && !this.undrawn) {
      for (const item of itemsInLine(root ?? element, style, display)) {
        this.inLine.add(item);
        type.isRow = true;
      }
    } else if (display === "inline-block" && !this.undrawn) {
      for (const wrapper of wrappersOfLetter(element)) this.inLine.add(wrapper);
    } else if (attributes?.code && !this.undrawn) {
      for (const piece of placedInLine(element)) this.inLine.add(piece);
    }
    if (
      tag === "details" &&
      !element.open &&
      getComputedStyle(element, "::details-content").contentVisibility !== "visible"
    ) {
      this.closedDetails(element, type);
    } else if (assigned?.length) {
      for (const node of assigned) this.node(node, type, siblings);
    } else {
      for (let node = firstChild(root ?? element); node; node = nextSibling(node))
        this.node(node, type, siblings);
    }
    if (attributes?.code && !firstChild(element) && element.offsetHeight) this.events.push(["\n"]);
    const holdsCodeLines = siblings?.areCodeLines();
    if (!this.undrawn && siblings?.putInScreenOrder()) this.treeMisreads = true;
    if (prompts) addPrompts(this.events, start, prompts);
    if (tag === "q") pushText(this, "”");
    if (generates) addText(this, this.generator.text(element, "::after"), element);
    if (root) this.shadowDepth--;
    return holdsCodeLines;
  }

  closedDetails(details, type) {
    const summary = details.querySelector(":scope > summary");
    if (summary) this.element(summary);
    if (!this.closed) return;
    this.closedPart("", type.style, () => {
      for (const node of details.childNodes) if (node !== summary) this.node(node, type);
    });
  }

  node(node, type, siblings) {
    const kind = nodeType(node);
    if (kind === Node.TEXT_NODE || kind === Node.CDATA_SECTION_NODE) writeText(this, node, type);
    if (kind !== Node.ELEMENT_NODE) return;
    if (++this.depth > MAX_NESTED_CALLS) this.defer(node);
    else this.element(node, siblings);
    this.depth--;
  }
}
