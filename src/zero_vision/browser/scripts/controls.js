// Checkboxes, switches and sliders that CSS draws, and icons that stand for a value.

const isToggle = (element) =>
  localName(element) === "input"
    ? element.type === "checkbox" || element.type === "radio"
    : attribute(element, "aria-checked") !== null && !element.textContent.trim();

// Hidden from the eye only. A copy that a form keeps of another control is hidden from ARIA too.
const isRestyled = (input) =>
  (isToggle(input) || input.type === "range") && attribute(input, "aria-hidden") !== "true";

// A native control that opens a chooser, hidden over or beside the drawing that stands for it.
const isRestyledPicker = (element, tag, style) =>
  (tag === "select" || tag === "input") &&
  style.visibility === "visible" &&
  attribute(element, "aria-hidden") !== "true" &&
  (element.type === "file" ||
    (style.opacity === "0" && /^(select|color|date|time|month|week)/.test(element.type)));

function onlyInputIn(wrapper) {
  const child = wrapper.firstElementChild;
  return child instanceof HTMLInputElement && wrapper.childElementCount === 1 ? child : null;
}

// An input that is not displayed, followed by the empty box that draws it or inside its label.
function standsBehindDrawing(input) {
  if (!isRestyled(input)) return false;
  const drawing = input.nextElementSibling;
  if (!drawing || drawing.textContent.trim() || matches(drawing, "input, [aria-checked]"))
    return false;
  const { width, height } = drawing.getBoundingClientRect();
  return width >= 8 && height >= 8 && height <= 48;
}

// Each control's labels. Chrome's own `labels` searches the whole page for each control.
class Labels {
  roots = new Set();
  byControl = new Map();

  of(control) {
    const root = control.getRootNode();
    if (!this.roots.has(root)) {
      this.roots.add(root);
      for (const label of root.querySelectorAll("label"))
        this.byControl.set(label.control, [
          ...(label.control ? this.of(label.control) : []),
          label,
        ]);
    }
    return this.byControl.get(control) ?? [];
  }
}

// Which label, if any, opens with the mark of each toggle. Layout would otherwise part the two.
class Toggles {
  labels = new Map();
  allLabels = new Labels();

  isLeftToLabel(control, style) {
    if (!isToggle(control)) return false;
    if (!this.labels.has(control)) {
      const next = control.nextElementSibling;
      const labels = [...this.allLabels.of(control), ...(isUntiedLabel(next) ? [next] : [])];
      this.labels.set(control, leadingLabel(control, labels, style ?? getComputedStyle(control)));
    }
    return !!this.labels.get(control);
  }

  ledBy(label) {
    const control = label.control ?? label.previousElementSibling;
    return control && this.isLeftToLabel(control) && this.labels.get(control) === label
      ? control
      : null;
  }
}

// Semantic UI ties a label to the control before it only by script.
const isUntiedLabel = (element) =>
  element instanceof HTMLLabelElement &&
  !element.control &&
  parentNode(element).children.length < 4 &&
  !parentNode(element).textContent.replace(element.textContent, "").trim();

// The label of a custom element gets its words through a slot.
const holdsWords = (label) =>
  label.innerText.trim() ||
  [...label.querySelectorAll("slot")].some((slot) =>
    slot.assignedNodes().some((node) => node.textContent.trim()),
  );

function leadingLabel(control, labels, style) {
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    element.getBoundingClientRect().width > 1;
  const label = labels.find((each) => isShown(each) && holdsWords(each));
  if (!label || attribute(control, "aria-hidden") === "true") return null;
  const isBeside = label.parentNode === control.parentNode && !style.display.startsWith("inline");
  const isInOtherCell = control.closest("td, th") !== label.closest("td, th");
  return label.contains(control) || isBeside || !(isShown(control) || isInOtherCell) ? label : null;
}

// The name of a chosen radio that is drawn as a star or a swatch, which no text stands beside.
function nameOfSwatch(radio, labels) {
  if (radio instanceof HTMLInputElement ? !labels.length : radio.textContent.trim()) return "";
  if (labels.some(showsWords)) return "";
  const given = attribute(radio, "aria-label")?.trim();
  if (!given) return labels.map((label) => label.innerText.trim()).join(" ");
  return showsWords(parentOf(parentOf(radio) ?? radio) ?? radio) ? "" : given;
}

// Other than those that are kept for screen readers.
function showsWords(element) {
  return [...element.childNodes].some((node) => {
    if (node instanceof HTMLSlotElement) return true;
    if (!(node instanceof Element)) return node instanceof Text && !!node.data.trim();
    const style = getComputedStyle(node);
    return style.opacity !== "0" && !isOutOfSight(node, style, style.position) && showsWords(node);
  });
}

// Some trees call every item unchecked, although they draw no boxes.
const lacksCheckbox = (item) =>
  !item.querySelector("input, [role=checkbox], [class*=check i]") &&
  getComputedStyle(item, "::before").content === "none";

// A pager shows which of its numbers is the open page only by its colour.
function findCurrentPages(root, pages) {
  for (const element of root.querySelectorAll("[aria-current=page], [aria-current=true]")) {
    const isNumber = /^\s*\d+\s*$/.test(element.textContent);
    if (isNumber && !pages.has(parentOf(element))) pages.add(element);
  }
}

// What a cell with no text shows: the names of its icons, or the words kept for screen readers.
function iconLabel(cell) {
  if (!cell.firstElementChild) return "";
  const names = [];
  const visit = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return;
    const isSpoken =
      style.position === "absolute" && element.clientWidth <= 1 && element.checkVisibility();
    const name =
      attribute(element, "aria-label") ||
      attribute(element, "alt") ||
      attribute(element, "title") ||
      (localName(element) === "svg" && element.querySelector(":scope > title")?.textContent) ||
      ((isSpoken ||
        (element.firstChild instanceof Text && isIconName(element.firstChild, style))) &&
        element.innerText);
    if (name) names.push(name.trim());
    else for (const child of element.querySelectorAll(":scope > *")) visit(child);
  };
  for (const child of cell.children) visit(child);
  return [...new Set(names)].join(" ") || attribute(cell, "aria-label") || attribute(cell, "title");
}

const RATING =
  /(?<![\d/])(?:10|\d)(?:[.,]\d+)?(?: ?\/ ?| (?:\p{L}+ ){1,3})(?:5|10)(?![\d/])|\d[ -]stars?\b/iu;
const MAX_RATING_CHARS = 60;
const TALLEST_RATING = 64;

// A row of stars shows a number. The label of any other picture is only a description of it.
function ratingLabel(picture) {
  const label = attribute(picture, "aria-label")?.replace(/\s+/g, " ").trim();
  if (!label || label.length > MAX_RATING_CHARS || !RATING.test(label)) return "";
  const { width, height } = picture.getBoundingClientRect();
  return height > 1 && height <= TALLEST_RATING && width > 1.5 * height ? label : "";
}

const TOGGLE_NAME = /-(radio|checkbox|switch|toggle)(-button)?$/;
const STATED_TOGGLE = "input, [aria-checked], [aria-pressed]";

// A custom element that may keep its state where only Chrome can see it.
const isPrivateToggle = (element, tag) =>
  TOGGLE_NAME.test(tag) &&
  matches(element, `:defined:not(${STATED_TOGGLE}, :has(${STATED_TOGGLE}))`) &&
  !rootOf(element)?.querySelector(STATED_TOGGLE);
