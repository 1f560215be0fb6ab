// What a Collector notes of a field, a frame, a canvas or a video, for Python to follow up.

// The least width and height of a canvas that can hold a word.
const CANVAS_WIDTH = 48;
const CANVAS_HEIGHT = 16;

/** @param {Collector} collector */
function noteLeaf(collector, element, tag, attributes) {
  if (attributes.type === "password") collector.secrets.push(element);
  if (attributes.type) collector.written++;
  if (tag === "select") {
    collector.concealed.push(...[...element.options].filter((option) => !isListed(option)));
    attributes.unfolded = collector.options.collapsed || undefined;
  }
  if (FRAMES.has(tag)) {
    const { width, height } = element.getBoundingClientRect();
    if ((width <= 1 || height <= 1) && !collector.undrawn) return;
    attributes.frame = collector.frames.push(element) - 1;
    if (collector.options.selector)
      attributes.within = selectorWithin(element, collector.options.selector);
    attributes.src = element.hasAttribute("srcdoc") ? "" : (element.src ?? element.data);
  } else if (tag === "canvas" || tag === "video") {
    notePicture(collector, element, tag, attributes);
  } else if (collector.options.clipped && tag === "input" && attributes.value) {
    const pixels = element.scrollWidth - element.clientWidth;
    if (pixels > 1) attributes.clipped = { right: pixels };
  }
}

/** @param {Collector} collector */
function notePicture(collector, element, tag, attributes) {
  const box = element.getBoundingClientRect();
  const { width, height } = box;
  const isLarge = width * height >= collector.options.opaqueArea;
  const holdsText = tag === "canvas" && width >= CANVAS_WIDTH && height >= CANVAS_HEIGHT;
  if (holdsText) attributes.fallback = true;
  else collector.concealed.push(...element.childNodes);
  // Layers of one chart make one picture.
  const isUnder = (other) => encloses(other.getBoundingClientRect(), box);
  if (!(isLarge || holdsText) || collector.opaque.slice(-8).some(isUnder)) return;
  attributes.opaque = collector.opaque.push(element) - 1;
  attributes.large = isLarge;
  attributes.label ??= attribute(element, "aria-label") ?? undefined;
  collector.treeMisreads = true;
}
