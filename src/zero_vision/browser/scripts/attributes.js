// The attributes of the document model, as document/model.py lists them.

const ARIA_STATES = ["checked", "disabled", "expanded", "pressed", "selected"];

const GAUGE_ROLES = /^(slider|progressbar|meter)$/;

const isListed = (option) => getComputedStyle(option).display !== "none";

// An option's group, and whether it is disabled.
const choiceOf = (option) => [option.closest("optgroup")?.label, matches(option, ":disabled")];

function fieldAttributes(element, style, { a11y }) {
  const attributes = { type: element.type, disabled: matches(element, ":disabled") || undefined };
  if (isSecret(element, style)) {
    attributes.type = "password";
  } else if (element.type === "checkbox" || element.type === "radio") {
    attributes.checked = element.indeterminate ? "mixed" : element.checked;
  } else if (element.selectedOptions) {
    attributes.value = [...element.selectedOptions].map((option) => option.label).join(", ");
    attributes.options = [...element.options]
      .filter(isListed)
      .map((option) => [option.label, option.selected]);
    attributes.choices = a11y ? [...element.options].filter(isListed).map(choiceOf) : undefined;
    attributes.listbox = element.multiple || element.size > 1;
  } else {
    attributes.value = element.files
      ? [...element.files].map((file) => file.name).join(", ")
      : element.alt || element.value;
    attributes.placeholder = element.placeholder;
  }
  return attributes;
}

function cellAttributes({ colSpan, rowSpan }) {
  return colSpan > 1 || rowSpan !== 1 ? { colspan: colSpan, rowspan: rowSpan } : undefined;
}

const gaugeAttributes = (element) => ({
  type: "gauge",
  value: element.position < 0 ? "" : `${element.value} of ${element.max}`,
});

/** @type {Map<string, (element: any, style: CSSStyleDeclaration, options: any) => Record<string, any>>} */
const ATTRIBUTES = new Map(
  Object.entries({
    a(element, _, { a11y }) {
      const written = attribute(element, "href");
      if (written === null) return undefined;
      return {
        href:
          (a11y || written[0] !== "#") && typeof element.href === "string" ? element.href : written,
      };
    },
    img: (element, _, { plain }) => ({
      alt: element.alt,
      src: plain || element.src?.startsWith("data:") ? "" : element.src,
    }),
    ol: (element) => ({ start: attribute(element, "start"), reversed: element.reversed }),
    li: (element, style) => ({
      marker: style.display.includes("list-item") ? style.listStyleType : "none",
      number: attribute(element, "value") ?? undefined,
    }),
    pre: (element) => ({
      class: `${element.className} ${element.firstElementChild?.className ?? ""}`,
    }),
    button: (element) => ({ disabled: matches(element, ":disabled") || undefined }),
    td: cellAttributes,
    th: cellAttributes,
    input: fieldAttributes,
    textarea: fieldAttributes,
    select: fieldAttributes,
    progress: gaugeAttributes,
    meter: gaugeAttributes,
  }),
);

function roleAttributes(element, role) {
  const attributes = { role, level: attribute(element, "aria-level") ?? undefined };
  for (const state of ARIA_STATES) {
    const value = attribute(element, `aria-${state}`);
    if (value !== null) attributes[state] = value === "mixed" ? value : value === "true";
  }
  if (GAUGE_ROLES.test(role) && !(element instanceof HTMLInputElement))
    attributes.reading = gaugeReading(element);
  return attributes;
}

// The value of a drawn slider or gauge, unless it prints that itself.
function gaugeReading(element) {
  const [text, now, most] = ["text", "now", "max"].map((name) =>
    attribute(element, `aria-value${name}`),
  );
  const value = text || now;
  if (!value || element.textContent.includes(value) || element.querySelector("input"))
    return undefined;
  return text || !most || attribute(element, "role") === "slider" ? value : `${now} of ${most}`;
}

// What only the article finder needs.
function articleAttributes(element) {
  const attributes = {};
  for (const name of ["id", "class", "itemprop"]) {
    attributes[name] = attribute(element, name) ?? undefined;
  }
  return attributes;
}

/**
 * @param {Collector} collector
 * @returns {Record<string, any> | undefined}
 */
function attributesOf(collector, element, tag, style, kind, role) {
  const isBare = tag === "a" && collector.options.plain;
  let attributes = isBare ? undefined : ATTRIBUTES.get(tag)?.(element, style, collector.options);
  if (tag === "li")
    attributes.bullet = collector.generator.marker(
      element,
      attributes.marker,
      collector.shadowDepth > 0,
    );
  if (tag === "li" && attributes.marker === "none" && !collector.options.a11y) {
    attributes.bullet = collector.generator.hangingMarker(element, collector.shadowDepth > 0);
    if (attributes.bullet) collector.special.set(firstChild(element), null);
  }
  if (role || tag === "button")
    attributes = { ...roleAttributes(element, role ?? undefined), ...attributes };
  if (attributes?.checked !== undefined && !collector.options.a11y) {
    if (role === "treeitem" && !attributes.checked && lacksCheckbox(element))
      attributes.checked = undefined;
    if (attributes.checked && (role ?? attributes.type) === "radio")
      attributes.swatch = nameOfSwatch(element, collector.toggles.allLabels.of(element));
  }
  if (collector.currentPages.size && collector.currentPages.has(element))
    attributes = { ...attributes, current: true };
  if (
    (kind === "block" || kind === "cell") &&
    style.whiteSpaceCollapse !== "collapse" &&
    !collector.outline &&
    MONOSPACED.test(style.fontFamily)
  ) {
    attributes = { ...attributes, code: true };
  }
  if (collector.options.selector && isChosen(element, collector.options.selector))
    attributes = { ...attributes, chosen: true };
  if (collector.options.article) attributes = { ...articleAttributes(element), ...attributes };
  if (collector.options.a11y) {
    const aria = ariaAttributes(element, tag, collector.focused, collector.toggles.allLabels);
    if (aria) attributes = Object.assign(aria, definedIn(attributes));
    else if (kind === "inline" && !WITHOUT_ROLE.has(tag)) attributes ??= {};
    collector.treeMisreads ||= joinsNumber(element, tag, collector.lastText);
    collector.treeKnowsMore ||= hasPrivateSemantics(element, tag);
    collector.treeHasGaps ||=
      (aria || tag === "dialog") &&
      matches(element, ":modal, [aria-modal=true]") &&
      style.visibility === "visible";
  }
  return attributes;
}

const definedIn = (attributes = {}) =>
  Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined));
