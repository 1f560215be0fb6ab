// Faults of things that pass an edge: text that is cut off, and content that leaves its box.

const LEAST_SPILL = 4;

class EdgeChecks {
  locked;

  constructor(scene, report) {
    this.scene = scene;
    this.report = report;
    const { page, windowOwner } = scene;
    const style = getComputedStyle(windowOwner);
    this.cutsAcross = /hidden|clip/.test(style.overflowX);
    this.cutsDown = /hidden|clip/.test(style.overflowY);
    this.sideways = page.scrollWidth - page.clientWidth;
    this.isReversed = style.direction === "rtl";
    const left = this.isReversed ? -scrollX : Math.min(-scrollX, 0);
    this.paper = { left, right: left + page.clientWidth, top: -scrollY, bottom: Infinity };
  }

  // An item is a run, or a picture or a field with its box for its only line.
  check(item) {
    const { part, lines } = item;
    if (!lines.length) return;
    const whole = lines.reduce(rectAround);
    const clipper = item.node ? part.clipper : part.outerClipper;
    if (item.node && clipper && this.checkClipped(item, whole)) return;
    const rect = clipper ? leftOf(whole, clipper) : whole;
    if (!hasArea(rect)) return;
    const holder = item.node ? part : part.isPlaced ? null : part.parent;
    const isFree = !clipper || !part.nearest((above) => above.scrolls);
    if (isFree && this.checkWindow(item, rect)) return;
    if (holder && !isWithin(rect, roomIn(holder))) this.checkSpill(item, rect, holder);
  }

  checkClipped(run, whole) {
    const { part } = run;
    const free = { across: false, down: false }; // Whether a scroller reaches the rest.
    let lines = run.lines;
    for (let clipper = part.clipper; clipper; clipper = clipper.outerClipper) {
      free.across ||= clipper.scrolls && clipper.scrollsAcross;
      free.down ||= clipper.scrolls && clipper.scrollsDown;
      if (free.across && free.down) return false;
      if (isWithin(whole, clipper.clip)) continue;
      for (const side of SIDES) {
        if (isSideways(side) ? free.across : free.down) continue;
        const cut = cutOf(lines, clipper.clip, side);
        if (!cut) continue;
        const isMeant = isOrnament(run) || isCutOnPurpose(part, clipper, side, cut.isGone);
        if (isMeant || !hasInk(part) || !isInSight(clipper)) return false;
        this.report.add("clipped", run, clipper, { side, pixels: cut.pixels });
        return true;
      }
      lines = lines.map((line) => sharedRect(line, clipper.clip)).filter(hasArea);
    }
    return false;
  }

  checkWindow(item, rect) {
    const { part } = item;
    const isFixed = part.pin?.position === "fixed";
    const bounds = isFixed ? this.scene.window : this.paper;
    if (!this.cutsDown && isWithin(rect, bounds)) return false;
    const outward = this.isReversed ? "left" : "right";
    const pixels = excessAt(outward, rect, bounds);
    if (!isFixed && !this.cutsAcross && this.sideways > LEAST_SPILL && pixels > 1) {
      this.report.add("overflow", item, this.widener(part, outward), { page: this.sideways });
      return true;
    }
    if (!item.node) return false;
    for (const side of SIDES) {
      if (!isFixed && side === outward && !this.cutsAcross) continue;
      const edges = this.cutsDown && side === "bottom" ? this.scene.window : bounds;
      const cut = cutOf([rect], edges, side);
      if (!cut || isOrnament(item) || this.isOffStage(part, edges, side, cut.isGone)) continue;
      this.report.add("clipped", item, "window", { side, pixels: cut.pixels });
      return true;
    }
    return false;
  }

  // Drawers, skip links and slides wait outside the window. A dialog stops the page's scrolling.
  isOffStage(part, edges, side, isGone) {
    if (side === "bottom" && part.pin?.position !== "fixed" && this.isLocked()) return true;
    if (parseFloat(part.block.style.textIndent) < -99 || !hasInk(part)) return true;
    if (isDecoration(part)) return true;
    return !!part.nearest(
      (above) =>
        CAROUSEL_NAMES.test(above.names) ||
        matches(above.element, "[aria-hidden=true], [inert]") ||
        (isGone && isShifted(above, side)) ||
        (isGone &&
          above.isBox &&
          side !== "bottom" &&
          !rectsMeet(above.rect, edges) &&
          (above.isPlaced || above.style.overflowX !== "visible")) ||
        (isGone &&
          above.position === "fixed" &&
          areaOf(sharedRect(above.rect, edges)) < areaOf(above.rect) / 2),
    );
  }

  isLocked() {
    const { surfaces, window } = this.scene;
    const isOver = ({ part }) =>
      part.isOnTop ||
      (part.pin?.position === "fixed" && (isPopup(part.pin) || isWithin(window, part.pin.rect)));
    return (this.locked ??= scrollY > 0 || surfaces.some(isOver));
  }

  // The outermost part that passes the page's edge.
  widener(part, side) {
    const passes = (each) => each?.parent && excessAt(side, each.rect, this.paper) > 1;
    return part.block.nearest((each) => !passes(each.parent?.block));
  }

  // A page that scrolls sideways for the sake of something without text.
  checkWidth() {
    if (this.cutsAcross || this.sideways <= LEAST_SPILL || this.report.widens) return;
    const side = this.isReversed ? "left" : "right";
    const culprit = this.scene.boxes.find(
      (part) =>
        part.pin?.position !== "fixed" &&
        !part.outerClipper &&
        excessAt(side, part.rect, this.paper) >= this.sideways - 1,
    );
    if (!culprit) return;
    const item = { part: culprit, text: this.report.textWithin(culprit), lines: [culprit.rect] };
    this.report.add("overflow", item, culprit, { page: this.sideways });
  }

  checkSpill(item, rect, holder) {
    for (let box = holder; box?.parent?.parent; box = box.parent) {
      if (box.clipper === box) return;
      for (const side of box.isBox ? SIDES : []) {
        const pixels = excessAt(side, rect, box.rect);
        if (pixels <= LEAST_SPILL || !showsEdge(box, side)) continue;
        if (item.node ? isOrnament(item) : side !== "right") return;
        const path = item.part.pathApartFrom(box);
        if (path.some((each) => isPulled(each, side)) || !isInSight(box)) return;
        if (parseFloat(item.part.block.style.textIndent) < -99 || !hasInk(item.part)) return;
        this.report.add("overflow", item, box, { side, pixels });
        return;
      }
      if (box.isPlaced) return;
    }
  }
}

const isWithin = (rect, bounds) =>
  rect.left >= bounds.left - 1 &&
  rect.right <= bounds.right + 1 &&
  rect.top >= bounds.top - 1 &&
  rect.bottom <= bounds.bottom + 1;

// What all the boxes around a part's content have in common. Text within it leaves none of them.
function roomIn(part) {
  if (!part?.parent?.parent || part.clipper === part) return EVERYWHERE;
  if (!part.isBox) return roomIn(part.parent);
  return (part.known.room ??= part.isPlaced
    ? part.rect
    : sharedRect(part.rect, roomIn(part.parent)));
}

// How far lines pass one side of the bounds, if that costs a letter or makes a line hard to read.
function cutOf(lines, bounds, side) {
  const least = (line) => heightOf(line) * (isSideways(side) ? 0.5 : HARMFUL_SHARE);
  const cut = lines.filter((line) => excessAt(side, line, bounds) > least(line));
  if (!cut.length) return null;
  const pixels = cut.reduce((most, line) => Math.max(most, excessAt(side, line, bounds)), 0);
  return { pixels, isGone: cut.every((line) => !rectsMeet(line, bounds)) };
}

function isInSight(part) {
  const rect = leftOf(part.rect, part.outerClipper);
  if (part.pin?.position === "fixed" && !part.outerClipper) {
    return rectsMeet(rect, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  }
  return hasArea(rect) && rect.right + Math.abs(scrollX) > 0;
}

// Moved out of its place by its author.
function isPulled(part, side) {
  const { style } = part;
  const margins = isSideways(side) ? ["marginLeft", "marginRight"] : ["marginTop", "marginBottom"];
  const offset = parseFloat(isSideways(side) ? style.left : style.top);
  return (
    isTransformed(style) ||
    (part.position === "relative" && !!offset) ||
    margins.some((margin) => parseFloat(style[margin]) < 0)
  );
}

// Whether a person can see where the box ends on that side.
function showsEdge(part, side) {
  const { style, rect } = part;
  if (widthOf(rect) < 8 || heightOf(rect) < 8 || style.visibility !== "visible") return false;
  const has = (name) =>
    parseFloat(style.getPropertyValue(`border-${name}-width`)) > 0 &&
    colourOf(style.getPropertyValue(`border-${name}-color`))[3] > 0;
  if (has(side) || /gradient/.test(style.backgroundImage)) return true;
  if (style.boxShadow.split(/,(?![^(]*\))/).some((each) => !/^none|, 0\) /.test(each))) return true;
  const fill = (each) => colourOf(each.style.backgroundColor);
  const isChartBar = /%$/.test(part.element.style?.width ?? "") && heightOf(rect) <= 48;
  if (fill(part)[3] === 0 || isChartBar) return false;
  const behind = part.parent.nearest((each) => fill(each)[3] === 1);
  const background = behind ? fill(behind) : colourOf("#fff");
  return hexOf(blended(fill(part), background, 1)) !== hexOf(background);
}
