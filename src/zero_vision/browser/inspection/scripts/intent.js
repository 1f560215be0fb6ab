// Telling design from damage: menus, dialogs, carousels and the like hide text on purpose.

const namedAny = (names) => new RegExp(`\\b(?:${names.replaceAll(" ", "|")})s?\\b`);
const POPUP_NAMES = namedAny(
  "dialog alertdialog modal popup popover popper tooltip tippy dropdown listbox toast toaster " +
    "snackbar drawer offcanvas lightbox flyout submenu datepicker picker autocomplete suggest " +
    "suggestion bubble balloon loading loader spinner skeleton",
);
const FIXED_POPUP_NAMES = namedAny("alert status notification message sheet overlay");
const PLACED_POPUP_NAMES = namedAny("menu tip option result hover completer");
const POPUP_MARKS =
  "[popover], [aria-modal=true], [aria-busy=true], [data-popper-placement], [data-state=open]";
const POPUP_CONTENT =
  "[role=menu], [role^=menuitem], [role=listbox], [role=dialog], [role=tooltip]";
const CAROUSEL_NAMES = namedAny(
  "carousel slider slide slideshow swiper slick splide glide embla flickity marquee ticker " +
    "odometer switch toggle progress progressbar",
);
const SCROLLER_NAMES =
  /(?<!overflow (?:[xy] )?)scroll(?! (?:[mp][trblxy]?|smooth)\b)|viewport|virtual|\b(?:editor|code mirror|xterm|map|leaflet)\b/;
const BADGE_NAMES = namedAny("badge indicator count dot");
const FORMULA_NAMES = namedAny("math katex mjx mathjax");
const FAINT_NAMES =
  /disabled|inactive|placeholder|watermark|spoiler|skeleton|linenumber|line numbers?\b/;
const MORE_WORDS =
  /\b(?:more|expand|(?:show|see|view|read) (?:the )?(?:all|whole|full|rest)|continue reading)\b/i;
const DISMISS_WORDS =
  /^(?:[×✕✖x]|ok|got it|undo)$|\b(?:close|dismiss|accept|reject|agree|allow|decline|understand)\b/i;
const CONTROLS = "button, a, summary, label, [role=button]";

const captionOf = (control) => (attribute(control, "aria-label") ?? control.textContent).trim();
const hasControl = (element, words) =>
  [...element.querySelectorAll(CONTROLS)]
    .slice(0, 50)
    .some((each) => words.test(captionOf(each)) && each.checkVisibility());

// Whether `upper` belongs to something that has opened over the page where `lower` is.
function isPopupOver(upper, lower) {
  const path = upper.pathApartFrom(lower);
  const placed = path.filter((part) => part.isPlaced);
  if (!placed.length) return false;
  return placed.some(isPopup) || path.some((part) => POPUP_NAMES.test(part.names));
}

function isPopup(part) {
  return (part.known.isPopup ??= !part.pseudo && looksLikePopup(part));
}

function looksLikePopup(part) {
  const { element, names, style } = part;
  if (part.isOnTop || POPUP_NAMES.test(names) || matches(element, POPUP_MARKS)) return true;
  if (isOpenedByControl(element)) return true;
  if (part.position === "fixed") {
    if (FIXED_POPUP_NAMES.test(names) || matches(element, "[aria-live]")) return true;
    const spans = widthOf(part.rect) > 0.9 * innerWidth || heightOf(part.rect) > 0.9 * innerHeight;
    // A bar or a side panel stays, unless it offers to go.
    const isHeader = spans && part.rect.bottom < innerHeight / 2;
    if (!isHeader && hasControl(element, DISMISS_WORDS)) return true;
    if (spans) return part.rect.left > innerWidth / 2 && style.boxShadow !== "none";
  }
  if (PLACED_POPUP_NAMES.test(names) || element.querySelector(POPUP_CONTENT)) return true;
  const choices = element.querySelectorAll("a, button, li, input, select, [tabindex]").length;
  const hangs =
    centreOf(part.rect)[1] > part.parent.rect.bottom && matches(element, "li > *, nav *, header *");
  return choices > 1 && (hangs || style.boxShadow !== "none");
}

function isOpenedByControl(element) {
  if (matches(element, "details[open] > *, [aria-expanded=true] ~ *, [aria-expanded=true] > *")) {
    return true;
  }
  const id = attribute(element, "id");
  const opener = id && `[aria-expanded=true][aria-controls~="${CSS.escape(id)}"]`;
  return !!opener && !!element.getRootNode().querySelector(opener);
}

// Avatars in a row, cards in a deck and slides that fade are alike, and lie on each other.
function areStackedAlike(upper, lower) {
  const a = upper.pathApartFrom(lower).at(-1);
  const b = lower.pathApartFrom(upper).at(-1);
  if (!a || !b || a.pseudo || localName(a.element) === "td") return false;
  if (isAvatarSized(a) && isAvatarSized(b)) return true;
  if (CAROUSEL_NAMES.test(a.names) && CAROUSEL_NAMES.test(b.names)) return true;
  const covered = areaOf(sharedRect(a.rect, b.rect)) / Math.max(areaOf(a.rect), areaOf(b.rect));
  const kind = (part) => `${localName(part.element)} ${part.element.classList[0]}`;
  const isFace = (part) => part.style.backfaceVisibility === "hidden";
  return covered > 0.7 && (kind(a) === kind(b) || isFace(a) || isFace(b));
}

const isAvatarSized = ({ rect }) =>
  heightOf(rect) <= 96 && Math.abs(widthOf(rect) - heightOf(rect)) <= 0.2 * heightOf(rect);

// A floating label shares its field's box.
const areLabelAndField = (a, b) =>
  a.element.labels instanceof NodeList &&
  !!b.nearest(
    ({ element, parent }) =>
      localName(element) === "label" && (parent === a.parent || element.control === a.element),
  );

// The knob of a switch hides the word for its other state.
function isKnob(upper, lower) {
  const { rect } = upper.nearest((part) => part.contains(lower));
  return (
    heightOf(rect) <= 40 && widthOf(rect) <= 120 && (!!upper.pseudo || !upper.element.textContent)
  );
}

// Icons, separators and formulas are placed freely, and need not be legible as words are.
function isOrnament(run) {
  const { part, text } = run;
  return (run.isOrnament ??=
    !/[\p{L}\p{N}]/u.test(text) ||
    /icon|symbols/i.test(part.style.fontFamily.split(",")[0]) ||
    part.isTilted ||
    !!part.nearest((above) => FORMULA_NAMES.test(above.names)));
}

function isFaintOnPurpose(part) {
  const isOff = ({ element, names, style }) =>
    matches(element, ":disabled, [aria-disabled=true], [data-disabled], [inert]") ||
    (localName(element) === "label" && element.control?.disabled) ||
    style.cursor === "not-allowed" ||
    (style.pointerEvents === "none" && style.opacity !== "1") ||
    FAINT_NAMES.test(names);
  const isStruck = part.style.textDecorationLine.includes("line-through");
  const isUnspoken = ({ element }) => attribute(element, "aria-hidden") === "true";
  return (
    isDecoration(part) || isStruck || [part, part.block].some(isUnspoken) || !!part.nearest(isOff)
  );
}

// A huge, faint or unspoken numeral or word behind the content.
const isDecoration = (part) =>
  part.fontSize >= 48 &&
  part.element.textContent.trim().length <= 12 &&
  part.block.isPlaced &&
  (inkAlpha(part) < 1 ||
    Number(part.block.style.zIndex) < 0 ||
    part.fontSize >= 96 ||
    attribute(part.element, "aria-hidden") === "true");

function isShifted({ style }, side) {
  const { e, f } = new DOMMatrix(style.transform);
  const margin = parseFloat(isSideways(side) ? style.marginLeft : style.marginTop);
  return Math.abs(isSideways(side) ? e : f) > 1 || style.translate !== "none" || margin < -40;
}

// Whether `clipper` cuts off one side of `part` by design. `isGone` if none of the line shows.
function isCutOnPurpose(part, clipper, side, isGone) {
  const { style, element } = clipper;
  const path = part.pathApartFrom(clipper);
  const around = [...path, clipper];
  if (isCollapsed(clipper) || Math.abs(isSideways(side) ? element.scrollLeft : element.scrollTop)) {
    return true;
  }
  if (around.some((each) => isSideways(side) && each.style.textOverflow !== "clip")) {
    // A flex container draws no ellipsis, nor does a block for the blocks inside it.
    const { style: own, display } = part.block;
    if (own.textOverflow !== "clip" && !/flex|grid/.test(display)) return true;
  }
  if (around.some((each) => each.style.webkitLineClamp !== "none")) return true;
  if (style.maskImage !== "none" || parseFloat(part.block.style.textIndent) < -99) return true;
  if (path.some((each) => matches(each.element, "[aria-hidden=true], [inert]"))) return true;
  if (isWindowOntoMore(clipper, path, side)) return true;
  const moves = /width|height|grid/.test(style.transitionProperty);
  if (moves && parseFloat(style.transitionDuration) > 0) return true;
  if (side === "bottom" && offersMore(clipper)) return true;
  if (!isGone) return isDecoration(part);
  // What waits wholly outside, to slide in.
  return path.some(
    (each) =>
      !rectsMeet(each.rect, clipper.clip) &&
      ((each.isPlaced && !isPopup(each)) ||
        isShifted(each, side) ||
        fillsAlong(side, each, clipper)),
  );
}

function fillsAlong(side, part, clipper) {
  const size = isSideways(side) ? widthOf : heightOf;
  return Math.abs(size(part.rect) - size(clipper.clip)) <= 2;
}

// A carousel, or a grid or an editor that scrolls by script.
function isWindowOntoMore(clipper, path, side) {
  const near = [...path.slice(-3), clipper, clipper.parent];
  const maySlide =
    isSideways(side) ||
    path.some((each) => !rectsMeet(each.rect, clipper.clip) && fillsAlong(side, each, clipper));
  if (maySlide && near.some((each) => CAROUSEL_NAMES.test(each.names))) return true;
  if (near.slice(-3).some((each) => SCROLLER_NAMES.test(each.names))) return true;
  if (isScrolledByNeighbour(clipper)) return true;
  const isTabs = near.some((each) => /\btab(?:s|list)\b/.test(each.names));
  if (isTabs && (path.some((each) => each.style.transform !== "none") || hasArrows(clipper)))
    return true;
  const isCell = (each) => matches(each.element, "td, th, [role$=cell], [role$=header]");
  const isGrid = (each) => matches(each.element, "[role=grid], [role=treegrid]");
  if (path.some(isCell) && clipper.nearest(isGrid)) return true;
  return [...path, clipper].some((track, at) => {
    const slide = path[at - 1];
    if (!slide || track.element.childElementCount < 2) return false;
    if (track !== clipper && !track.isPlaced && isShifted(track, side)) return true;
    if (!isSideways(side) || track.display.startsWith("table")) return false;
    const other = slide.element.previousElementSibling ?? slide.element.nextElementSibling;
    if (!other || !slide.isBox || !areSameSize(boundingRect(other), slide.rect)) return false;
    const glides = track.style.transitionDuration !== "0s" || track.style.transform !== "none";
    return glides || fillsAlong(side, slide, clipper) || hasArrows(clipper);
  });
}

// It has a scroll bar that a script draws, or follows the scroller beside it as a table's head does.
function isScrolledByNeighbour({ element, parent }) {
  const isBar = (each) => /scroll-?bar|rail/i.test(attribute(each, "class") ?? "");
  const leads = (each) =>
    /auto|scroll/.test(getComputedStyle(each).overflowX) &&
    each.scrollWidth > each.clientWidth &&
    Math.abs(each.scrollWidth - element.scrollWidth) <= 20;
  const near = [element.previousElementSibling, element.nextElementSibling].filter(Boolean);
  const last = [element, parent.element].map((each) => each.lastElementChild).filter(Boolean);
  return near.some(leads) || [...near, ...last].some(isBar);
}

function hasArrows(clipper) {
  const frame = clipper.parent.parent ?? clipper.parent;
  return hasControl(frame.element, /\b(?:next|previous|prev)\b|^[<>‹›«»←→❮❯◀▶]$/i);
}

// A preview, which fades out or has a control that shows the rest.
function offersMore({ element, parent }) {
  const fades = (style) => style.position === "absolute" && /gradient/.test(style.backgroundImage);
  const styles = [element, parent.element].flatMap((each) => [
    getComputedStyle(each, "::after"),
    getComputedStyle(each.lastElementChild ?? each),
  ]);
  if (styles.some(fades)) return true;
  return [element.nextElementSibling, element.previousElementSibling].some(
    (next) =>
      next &&
      [next, ...next.querySelectorAll(CONTROLS)].some(
        (each) =>
          matches(each, CONTROLS) &&
          next.textContent.trim().length < 60 &&
          (attribute(each, "aria-expanded") === "false" || MORE_WORDS.test(captionOf(each))),
      ),
  );
}
