// Faults of things that lie on one another: overlap, covered text and contrast.

const LEAST_CONTRAST = 1.75;
// Of the lines that one line meets, so many are tried: a pile of text must not cost its square.
const MOST_NEIGHBOURS = 4;
const OPAQUE = 0.85;
// The share of a line's height that must be touched before a reader would mind.
const HARMFUL_SHARE = 0.3;

class LayerChecks {
  constructor(scene, report) {
    this.scene = scene;
    this.report = report;
    this.surfaces = new RectIndex();
    this.lines = new RectIndex();
    this.verdicts = new Map();
    const { surfaces, window } = scene;
    // The root's background, or else the body's, fills the whole canvas.
    if (surfaces[0] && matches(surfaces[0].part.element, "html, body")) {
      Object.assign(surfaces[0], { rect: EVERYWHERE, path: [-Infinity] });
    }
    for (const surface of surfaces) this.surfaces.add(surface);
    const isFixed = ({ part }) => part.pin?.position === "fixed";
    const fillsWindow = ({ rect }) => areaOf(sharedRect(rect, window)) > 0.9 * areaOf(window);
    this.backdrops = surfaces.filter(
      (each) => fillsWindow(each) && (isFixed(each) || (each.part.isPlaced && isScrim(each))),
    );
    this.bars = surfaces.filter((each) => isFixed(each) && !fillsWindow(each)).slice(0, 20);
    // A frame with no background of its own shows its parent's, which is not known here.
    const isDark = isDarkScheme();
    this.canvas = self === top || isDark ? colourOf(isDark ? "#121212" : "#fff") : null;
  }

  check(run) {
    for (const line of run.lines) {
      const rect = leftOf(line, run.part.clipper);
      if (!hasArea(rect) || this.isParked(rect, run.part)) continue;
      const near = this.surfaces.meeting(rect);
      const strangers = near.filter(({ part }) => run.part.isSunk || !part.contains(run.part));
      const covers = [...strangers, ...this.barsInTheWay(run, rect)];
      if (covers.length && covers.some((cover) => this.checkCovered(run, rect, cover))) continue;
      for (const other of this.lines.meeting(rect, MOST_NEIGHBOURS))
        this.checkOverlap(run, rect, other);
      this.lines.add({ run, rect });
      this.checkContrast(run, rect);
    }
  }

  // Off the page, where no scrolling reaches.
  isParked(rect, part) {
    const { window, page } = this.scene;
    if (part.pin?.position === "fixed") return !rectsMeet(part.pin.rect, window);
    if (rect.right > 0 && rect.bottom > 0) return false;
    if (part.nearest((above) => above.scrolls)) return false;
    const left = part.style.direction === "rtl" ? -page.scrollWidth : -scrollX;
    return rect.right <= left || rect.bottom <= -scrollY;
  }

  // Fixed surfaces that the line would pass under, were the page scrolled.
  barsInTheWay(run, rect) {
    if (!this.bars.length) return this.bars;
    return this.bars.filter(
      (bar) =>
        bar.rect.left < rect.right &&
        rect.left < bar.rect.right &&
        !rectsMeet(bar.rect, rect) &&
        bar.part.pin !== run.part.pin &&
        !this.canScrollClear(run.part, rect, bar.part, bar.rect),
    );
  }

  checkCovered(run, line, cover) {
    const { part } = run;
    if (!isPaintedOver(cover, run)) return false;
    const shape = leftOf(cover.rect, cover.part.outerClipper, part);
    const isAhead = !rectsMeet(cover.rect, line);
    // A line that is elsewhere now is judged where scrolling brings it nearest.
    const rect = isAhead
      ? {
          ...line,
          top: centreOf(shape)[1] - heightOf(line) / 2,
          bottom: centreOf(shape)[1] + heightOf(line) / 2,
        }
      : leftOf(line, part.clipper, cover.part);
    const hidden = sharedRect(rect, shape);
    if (!isHarmful(hidden, line) || hidingPower(cover, ...centreOf(hidden)) < OPAQUE) return false;
    if (this.liesOnPurpose(cover, run, line, shape) || isOrnament(run) || !hasInk(part)) {
      return widthOf(hidden) >= widthOf(line) && heightOf(hidden) >= heightOf(line);
    }
    const isCorner = widthOf(hidden) < 1.5 * heightOf(line) && areaOf(hidden) < areaOf(line) / 3;
    if (isCorner && BADGE_NAMES.test(cover.part.names)) return false;
    const whole = cover.part.pathApartFrom(part).findLast((each) => each.isPlaced) ?? cover.part;
    this.report.add("covered", run, whole, { hidden: areaOf(hidden), isAhead });
    return true;
  }

  // `upper` is a run or a surface with the rectangle `shape`, over a `line` of the run `lower`.
  liesOnPurpose(upper, lower, line, shape) {
    const [above, below] = [upper.part, lower.part];
    const isBetween = (backdrop) =>
      isPaintedOver(backdrop, lower) &&
      !isPaintedOver(backdrop, upper) &&
      !backdrop.part.contains(below);
    return (
      this.report.isMoving(above) ||
      this.backdrops.some(isBetween) ||
      (!upper.lines &&
        (isPopupOver(above, below) || areStackedAlike(above, below) || isKnob(above, below))) ||
      areLabelAndField(above, below) ||
      areLabelAndField(below, above) ||
      this.canScrollClear(below, line, above, shape) ||
      (!!below.pin && !above.pin && this.isScrolledOver(below.pin))
    );
  }

  // A pinned picture or footer is there to be scrolled over. A header is not.
  isScrolledOver(pin) {
    const { page } = this.scene;
    const isHeader = pin.rect.top < 100 && heightOf(pin.rect) < 200;
    return !isHeader && page.scrollHeight > page.clientHeight;
  }

  // Whether some scrolling shows the line beside `shape`, which belongs to `cover`.
  canScrollClear(part, line, cover, shape) {
    const scrollers = [];
    let view = cover.pin?.position === "fixed" ? this.scene.window : EVERYWHERE;
    const isPinnedApart = !!cover.pin && !cover.pin.contains(part);
    let each = part.clipper;
    for (; each; each = each.outerClipper) {
      const isShared = isClippedBy(cover.outerClipper, each);
      if (isShared && !isPinnedApart) break;
      scrollers.push(each);
      if (isShared && each.scrolls) break;
    }
    if (!each && isPinnedApart && part.pin?.position !== "fixed")
      scrollers.push({ element: this.scene.page, clip: EVERYWHERE });
    let [down, up, right, left] = [0, 0, 0, 0];
    for (const { element, clip } of scrollers.reverse()) {
      // A box that clips travels with the scrollers around it.
      view = sharedRect(view, { ...clip, top: clip.top - up, bottom: clip.bottom + down });
      down += Math.abs(element.scrollTop);
      up += element.scrollHeight - element.clientHeight - Math.abs(element.scrollTop);
      right += Math.abs(element.scrollLeft);
      left += element.scrollWidth - element.clientWidth - Math.abs(element.scrollLeft);
    }
    if (line.top - up >= shape.bottom || line.bottom + down <= shape.top) return true;
    if (down + up + right + left < 1) return false;
    const height = heightOf(line) * (1 - HARMFUL_SHARE);
    const fits = (from, to) =>
      Math.max(from, line.top - up) <= Math.min(to - height, line.top + down);
    return (
      fits(view.top, shape.top) ||
      fits(shape.bottom - heightOf(line) + height, view.bottom) ||
      shape.right - line.left <= right ||
      line.right - shape.left <= left
    );
  }

  checkOverlap(run, line, other) {
    // Chrome gives a line that ends in an ellipsis twice: whole, and as it is shown.
    if (run === other.run && Math.abs(line.top - other.rect.top) < 1) return;
    const shared = sharedRect(
      leftOf(line, run.part.clipper, other.run.part),
      leftOf(other.rect, other.run.part.clipper, run.part),
    );
    const smaller = heightOf(line) < heightOf(other.rect) ? line : other.rect;
    if (!isHarmful(shared, smaller)) return;
    const pair = [run, other.run];
    if (pair.some((each) => isOrnament(each) || !hasInk(each.part))) return;
    // A copy of a text makes its shadow or outline.
    const isCopy = run !== other.run && run.text.trim() === other.run.text.trim();
    if (isCopy && areaOf(shared) > 0.5 * areaOf(line)) return;
    if (pair.some((each) => isWatermark(each.part))) return;
    const isUpper = isPaintedOver(run, other.run);
    const [upper, lower] = isUpper ? pair : pair.reverse();
    const [shape, under] = isUpper ? [line, other.rect] : [other.rect, line];
    const [x, y] = centreOf(shared);
    const parts = (surface) =>
      isPaintedOver(surface, lower) &&
      isPaintedOver(upper, surface) &&
      holdsPoint(leftOf(surface.rect, surface.part.outerClipper, lower.part), x, y) &&
      (hidingPower(surface, x, y) >= 0.5 || surface.part.style.backdropFilter !== "none");
    if (this.surfaces.meeting(shared).some(parts)) return;
    if (this.liesOnPurpose(upper, lower, under, shape)) return;
    if (upper.part.style.backfaceVisibility === "hidden") return;
    this.report.add("overlap", other.run, run.part.block, { shared, with: run });
  }

  // The surfaces under the middle of a line, lowest first. A line that is scrolled out of sight
  // is judged against what lies around its scroller where it will come into view.
  surfacesUnder(run, line) {
    const { part } = run;
    let [x, y] = centreOf(line);
    let under = [];
    let inner = null;
    const addWithin = (scroller) => {
      const isOwn = ({ part: each }) =>
        !isClippedBy(each.outerClipper, inner) &&
        (!scroller || isClippedBy(each.outerClipper, scroller));
      const shows = ({ rect, part: each }) =>
        holdsPoint(leftOf(rect, each.outerClipper, part), x, y);
      const point = { left: x, top: y, right: x + 0.01, bottom: y + 0.01 };
      under.push(...this.surfaces.meeting(point).filter((each) => isOwn(each) && shows(each)));
    };
    for (let each = part.clipper; each; each = each.outerClipper) {
      if (!each.scrolls || holdsPoint(each.clip, x, y)) continue;
      addWithin(each);
      inner = each;
      if (x < each.clip.left || x > each.clip.right) x = centreOf(each.clip)[0];
      if (y < each.clip.top || y > each.clip.bottom) y = centreOf(each.clip)[1];
    }
    addWithin(null);
    if (part.isSunk || under.some((surface) => !surface.part.contains(part))) {
      under = under.filter((surface) => isPaintedOver(run, surface));
      return under.sort(comparePaint);
    }
    return under.sort((a, b) => a.part.order - b.part.order);
  }

  checkContrast(run, line) {
    const { part } = run;
    const under = this.surfacesUnder(run, line);
    const ink = (part.ink ??= part.style.webkitTextFillColor);
    const key = `${ink} ${part.opacity} ${under.map((surface) => surface.part.order)}`;
    if (!this.verdicts.has(key)) this.verdicts.set(key, bestContrast(part, under, this.canvas));
    const best = this.verdicts.get(key);
    if (!best || best.ratio >= LEAST_CONTRAST) return;
    if (!hasInk(part) || isOrnament(run) || isFaintOnPurpose(part) || hasUnseenHelp(part)) return;
    // Pinned text passes over many backgrounds, unless it brings its own.
    const isLoose = part.pin && !part.pin.contains(under.at(-1)?.part ?? part.pin.parent);
    if (isLoose && scrollY > 0) return;
    this.report.add("contrast", run, `${best.ink} ${best.background}`, best);
  }
}

const isHarmful = (touched, line) =>
  heightOf(touched) >= HARMFUL_SHARE * heightOf(line) &&
  widthOf(touched) >= Math.min(0.6 * heightOf(line), 0.6 * widthOf(line));

const inkAlpha = (part) => colourOf(part.style.webkitTextFillColor)[3] * part.opacity;
const hasInk = (part) =>
  inkAlpha(part) > 0 || !!part.nearest(({ style }) => style.backgroundClip.includes("text"));
const isWatermark = (part) => (inkAlpha(part) > 0 && inkAlpha(part) < 0.3) || isDecoration(part);
const isScrim = ({ colour, part }) => colourOf(colour)[3] * part.opacity < OPAQUE;

function isDarkScheme() {
  const declared = getComputedStyle(document.documentElement).colorScheme;
  const meta = document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "";
  const schemes = declared === "normal" ? meta : declared;
  const isWanted = !schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches;
  return schemes.includes("dark") && isWanted;
}

// The contrast of a part's text with the most favourable colour under it. Null over a picture.
function bestContrast(part, under, canvas) {
  const layers = [];
  let isBacked = false;
  for (const surface of under.toReversed()) {
    const colours = coloursOf(surface);
    if (!colours || (!surface.part.contains(part) && hasOddShape(surface.part))) return null;
    layers.unshift({ colours, part: surface.part });
    if ((isBacked = surface.part.opacity === 1 && colours.every((colour) => colour[3] === 1)))
      break;
  }
  if (!isBacked && !canvas) return null;
  const ink = colourOf(part.ink);
  const top = layers.at(-1)?.part;
  let best = null;
  for (let stop = 0; stop < Math.max(1, ...layers.map((layer) => layer.colours.length)); stop++) {
    let background = canvas ?? colourOf("#fff");
    let text = blended(ink, background, part.opacity);
    for (const layer of layers) {
      const colour = layer.colours[stop % layer.colours.length];
      const { opacity } = layer.part;
      const below = background;
      background = blended(colour, below, opacity);
      // A translucent box fades together with its text.
      text =
        layer.part === top && top.contains(part)
          ? blended(blended(ink, colour, part.opacity / opacity), below, opacity)
          : blended(ink, background, part.opacity);
    }
    const ratio = contrastRatio(text, background);
    if (!best || ratio > best.ratio)
      best = { ratio, ink: hexOf(text), background: hexOf(background) };
  }
  return best;
}

// Ways of setting text off that the surfaces do not show.
function hasUnseenHelp(part) {
  const { style, element } = part;
  if (element instanceof SVGElement || colourOf(part.ink)[3] === 0) return true;
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return true;
  const paints = (own) =>
    own.content !== "none" &&
    /absolute|fixed/.test(own.position) &&
    (own.backgroundColor !== NO_COLOUR || own.backgroundImage !== "none");
  return !!part.nearest(
    ({ style: own, element: above, position }) =>
      own.mixBlendMode !== "normal" ||
      /invert|brightness|drop-shadow/.test(own.filter + own.backdropFilter) ||
      own.borderImageSlice.includes("fill") ||
      /\d{2,}px inset/.test(own.boxShadow) ||
      (position === "static" &&
        ["::before", "::after"].some((name) => paints(getComputedStyle(above, name)))),
  );
}
