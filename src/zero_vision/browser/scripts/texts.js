// Adding text to a Collector's events, as it is drawn.

const COLLAPSIBLE = /[ \t\n\r]{2,}|[\t\n\r]/g;
const MONOSPACED = /mono|courier|consol|menlo/i;
const STRUCK = ["s", "inline"];

/** @param {Collector} collector */
function writeText(collector, node, type) {
  const { style } = type;
  let text = node.data;
  if (!text) return;
  const spacing = (type.spacing ??= style.whiteSpaceCollapse);
  const kept = spacing !== "collapse";
  if (!kept) text = text.replace(COLLAPSIBLE, " ");
  if (!kept && text === " " && (type.isRow || collector.events.length === collector.lineStart))
    return;
  let joint = "";
  if (text !== " " || kept) {
    type.invisible ??= style.visibility !== "visible" && !collector.ignoresVisibility;
    if (type.invisible)
      return collector.undrawn ? undefined : collector.reveals.noteInvisible(node);
    type.masked ??= style.webkitTextSecurity !== "none";
    if (
      type.masked ||
      (kept ? isLineNumber(node, style) : !collector.options.a11y && isIconName(node, style))
    )
      return;
    if (
      (type.inkless ??= isInkless(node, style)) ||
      (collector.slidOut.size && collector.slidOut.has(node))
    )
      return void collector.concealed.push(node);
    text = transformed(text, (type.transform ??= style.textTransform), collector.lastText);
    if (collector.options.clipped) noteClipping(node, collector.bounds.flow, collector.block);
    if (collector.lastText && (!kept || collector.isAtEdge))
      joint = jointOf(collector.lastText, node, collector.isAtEdge);
    collector.isAtEdge = false;
    if (collector.outline && text.trim()) collector.outline.mark(collector, node);
    if (text !== "\u00a0") collector.written++;
  }
  collector.lastText = node;
  if (spacing === "preserve-breaks") text = text.replace(/[ \t]+/g, " ").replace(/ ?\n ?/g, "\n");
  if (joint === " ") pushText(collector, " ");
  if (joint && joint !== " ") collector.events.push([joint, "inline"], text, CLOSE);
  else if (collector.struck && !/\n|^\s| \s/.test(kept ? text : "")) pushStruck(collector, text);
  else if (kept) collector.events.push([text]);
  else pushText(collector, text);
}

// Text that is drawn, but is in no node here.
/** @param {Collector} collector */
function addText(collector, text, holder) {
  if (!text) return;
  if (collector.outline && holder && !firstChild(holder)) collector.outline.mark(collector, holder);
  pushText(collector, text.replace(COLLAPSIBLE, " "));
  collector.lastText = null;
  collector.written++;
}

/** @param {Collector} collector */
function addRating(collector, element, style) {
  const label = style.visibility === "visible" && ratingLabel(element);
  if (label) addText(collector, ` ${label} `);
}

/** @param {Collector} collector */
function addCopies(collector, use, style) {
  for (const text of collector.copies.drawnBy(use, style)) {
    collector.events.push(["text", "block"]);
    addText(collector, text);
    collector.events.push(CLOSE);
  }
}

/** @param {Collector} collector */
function pushText(collector, text) {
  const last = collector.events.length - 1;
  if (typeof collector.events[last] === "string") collector.events[last] += text;
  else collector.events.push(text);
}

// Neighbouring pieces make one run, since Markdown cannot put two side by side.
/** @param {Collector} collector */
function pushStruck(collector, text) {
  const { events } = collector;
  if (events.at(-1) === CLOSE && events.at(-3) === STRUCK) events[events.length - 2] += text;
  else events.push(STRUCK, text, CLOSE);
}

function transformed(text, transform, before) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  const continues = /\p{L}$/u.test(before?.data ?? "");
  return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter, at) =>
    at || !continues ? letter.toUpperCase() : letter,
  );
}
