// What only the accessibility tree needs: an element's given name, and its states.

const LABELLED_TAGS = /^(button|input|meter|output|progress|select|textarea)$/;
const CAPTIONS = new Map([
  ["table", "caption"],
  ["fieldset", "legend"],
  ["svg", "title"],
]);
const ARIA_ATTRIBUTE = /^(aria-|title$|scope$|list$)/;
const MAX_SPOKEN_CHARS = 300;
const attributeNames = Function.prototype.call.bind(Element.prototype.getAttributeNames);

/** @returns {Record<string, any> | undefined} */
function ariaAttributes(element, tag, focused, labels) {
  const isSpecial =
    element === focused || tag === "summary" || LABELLED_TAGS.test(tag) || CAPTIONS.has(tag);
  if (!isSpecial && !attributeNames(element).some((name) => ARIA_ATTRIBUTE.test(name)))
    return undefined;
  /** @type {Record<string, any>} */
  const attributes = {
    ...roleAttributes(element, undefined),
    label: givenName(element, tag, labels.of(element)) || undefined,
    title: attribute(element, "title") ?? undefined,
    scope: attribute(element, "scope") ?? undefined,
    silent: attribute(element, "aria-hidden") === "true" || undefined,
    active: element === focused || undefined,
  };
  if (tag === "summary") attributes.expanded = parentOf(element)?.hasAttribute("open");
  if (tag === "input" && element.list) attributes.suggests = true;
  return attributes;
}

function givenName(element, tag, ownLabels) {
  const root = element.getRootNode();
  const ids = attribute(element, "aria-labelledby")?.split(/\s+/) ?? [];
  const named = ids.map((id) => root.getElementById(id)).filter(Boolean);
  const caption = CAPTIONS.has(tag) && element.querySelector(`:scope > ${CAPTIONS.get(tag)}`);
  const textOf = (labels) =>
    [...labels]
      .map((label) => spokenText(label, element, !label.checkVisibility()))
      .join(" ")
      .trim();
  return (
    textOf(named) ||
    attribute(element, "aria-label")?.trim() ||
    textOf(ownLabels.filter(isDisplayed)) ||
    (caption && (tag === "svg" ? caption.textContent : textOf([caption].filter(isDisplayed))))
  );
}

const isDisplayed = (element) => element.checkVisibility({ visibilityProperty: true });

// What a screen reader says for a label of `control`. A field's value is never part of it.
function spokenText(label, control, isHidden, depth = 0) {
  if (label instanceof Text) return label.data;
  if (!(label instanceof Element) || depth > 40) return "";
  const tag = localName(label);
  const style = getComputedStyle(label);
  const isLeftOut =
    label === control ||
    attribute(label, "aria-hidden") === "true" ||
    (!isHidden && (style.display === "none" || style.visibility !== "visible"));
  const isMasked = style.getPropertyValue("-webkit-text-security") !== "none";
  if ((depth && isLeftOut) || isMasked) return " ";
  const given = attribute(label, "aria-label") || (tag === "img" && attribute(label, "alt"));
  if (given || LEAVES.has(tag) || (NEVER_DRAWN.has(tag) && tag !== "title"))
    return ` ${given || ""} `;
  const assigned = label instanceof HTMLSlotElement ? label.assignedNodes() : [];
  const nodes = assigned.length ? assigned : [...(rootOf(label) ?? label).childNodes];
  const text = nodes.map((node) => spokenText(node, control, isHidden, depth + 1)).join("");
  return style.display === "inline" ? text : ` ${text} `;
}

// Words that are kept off the screen for a screen reader. They may name a control.
function offscreenText(element) {
  const isBrief = element.textContent.length <= MAX_SPOKEN_CHARS;
  const isSaid = isBrief && isDisplayed(element) && attribute(element, "aria-hidden") !== "true";
  return isSaid ? spokenText(element, null, false).trim() : "";
}

// The opening event of each link of a picture's image map.
function mapLinks(image) {
  const name = image.useMap && CSS.escape(image.useMap.slice(1));
  const map = name && image.getRootNode().querySelector(`map:is([name="${name}"], [id="${name}"])`);
  return [...(map ? map.querySelectorAll("area[href]") : [])].map((area) => {
    const label = attribute(area, "aria-label") || area.alt || area.title;
    return ["a", "inline", { href: area.href, label }];
  });
}

function focusedElement() {
  let focused = document.activeElement;
  while (focused && rootOf(focused)?.activeElement) focused = rootOf(focused).activeElement;
  return focused === document.body ? null : focused;
}

// Chrome's tree gives 10³ as 103, and 2ⁿ as 2n.
const joinsNumber = (element, tag, before) =>
  (tag === "sup" || tag === "sub") &&
  /\d$/.test(before?.data) &&
  /^[-+−]?[\p{L}\d]/u.test(element.textContent);

// A custom element may keep its role and states where only Chrome can see them.
const hasPrivateSemantics = (element, tag) =>
  (tag.includes("-") && matches(element, ":defined")) || attribute(element, "aria-owns") !== null;
