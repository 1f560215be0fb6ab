// How two texts with no space between them in the markup meet on the screen.

const WORD_START =
  /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{Sc}(#@]/u;
const WORD_END = /[\p{L}\p{N}:,;)%]/u;

const lastLetterOf = (node) => boxOfText(node, node.length - 1);
const firstLetterOf = (node) => boxOfText(node, 0, 1);

const wraps = (node) => boxOfText(node).height > 1.5 * lastLetterOf(node).height;

function lettersTouch(left, right) {
  if (right.top >= left.bottom) return false;
  const gap = Math.max(right.left - left.right, left.left - right.right);
  return gap <= 0.22 * Math.min(left.height, right.height);
}

// " " if they are apart, "sup" or "sub" for a script of a number, and else "". Away from the
// edge of a flex item or a placed line, only what would read as one word is measured.
function jointOf(before, after, isAtEdge) {
  const last = before.data.at(-1);
  const followsDigit = last >= "0" && last <= "9" && /^[-+−]?[\p{L}\p{N}]/u.test(after.data);
  if (isAtEdge) {
    if (/\s/.test(last) || /^\s/.test(after.data)) return "";
    // The end of a token of code that wraps says nothing of where the next one starts.
    if (after.parentElement?.closest("pre") && wraps(before)) return "";
  } else if (!followsDigit && !(WORD_START.test(after.data) && WORD_END.test(last))) return "";
  const [left, right] = [lastLetterOf(before), firstLetterOf(after)];
  const isOnNextLine = isAtEdge && right.top - left.top > 0.7 * left.height;
  if (isOnNextLine || !lettersTouch(left, right))
    return isAtEdge || WORD_START.test(after.data) ? " " : "";
  if (!followsDigit || after.parentElement?.closest("sup, sub")) return "";
  const [top, bottom] = [right.top - left.top, right.bottom - left.bottom].map(
    (shift) => shift / left.height,
  );
  if (right.height <= left.height && bottom < -0.25 && !isScript(before)) return "sup";
  if (right.height <= left.height && bottom > 0.1 && top > 0.2 && !isScript(before)) return "sub";
  const differs = isScript(before) || isStruck(before, after) !== isStruck(after, before);
  return differs && /^\d/.test(after.data) ? " " : "";
}

const isScript = (node) => /^(super|sub)$/.test(getComputedStyle(parentOf(node)).verticalAlign);

// By a line that does not also run through the other text.
function isStruck(node, other) {
  for (let above = node.parentElement; above && !above.contains(other); above = above.parentElement)
    if (getComputedStyle(above).textDecorationLine.includes("line-through")) return true;
  return false;
}

const MAX_ITEMS_IN_LINE = 400;

// The items of a flex row that are parts of one line of text, though CSS makes blocks of them.
function itemsInLine(row, style, display) {
  const nodes = [];
  for (let node = firstChild(row); node; node = nextSibling(node)) {
    const isItem =
      nodeType(node) === Node.ELEMENT_NODE || (node instanceof Text && node.data.trim());
    if (isItem && nodes.push(node) > MAX_ITEMS_IN_LINE) return [];
  }
  const isInSentence = display === "inline-flex" && hasTextBeside(row);
  if (nodes.length < (isInSentence ? 1 : 2) || style.flexDirection !== "row") return [];
  const isPhrase = (node) => !/\S\s*\n\s*\S/.test(node.textContent) && !node.querySelector?.("br");
  const isCode = style.whiteSpaceCollapse !== "collapse" && MONOSPACED.test(style.fontFamily);
  if (isCode) return nodes.every(isPhrase) ? nodes : [];
  if (isInSentence) return nodes;
  if (parseFloat(style.columnGap) >= 2) return [];
  const joined = new Set();
  for (let at = 1; at < nodes.length; at++)
    if (itemsTouch(nodes[at - 1], nodes[at])) joined.add(nodes[at - 1]).add(nodes[at]);
  return joined;
}

const hasTextBeside = (element) =>
  [element.previousSibling, nextSibling(element)].some(
    (node) => node instanceof Text && node.data.trim(),
  );

// Each is no more than its text, and the two texts meet.
function itemsTouch(first, second) {
  const [before, after] = [soleText(first), soleText(second)];
  if (!before || !after) return false;
  const [left, right] = [boxOfText(before), boxOfText(after)];
  const hugs = (item, box) =>
    item instanceof Text || Math.abs(item.getBoundingClientRect().width - box.width) < 2;
  const isLevel = right.top < left.bottom && left.top < right.bottom;
  return (
    isLevel && Math.abs(right.left - left.right) < 2 && hugs(first, left) && hugs(second, right)
  );
}

function soleText(item) {
  let node = item;
  while (node && nodeType(node) === Node.ELEMENT_NODE) {
    node = firstChild(node);
    if (node && nextSibling(node)) return null;
  }
  return node instanceof Text && node.data.trim() ? node : null;
}

// A drop cap is a block to the layout, but reads as part of its line.
function staysInLine(element, tag, style) {
  return tag === "span" && style.float === "left" && /^\P{L}?\p{L}$/u.test(element.textContent);
}

// The blocks that only wrap one letter of a line, as each wheel of an odometer does.
function wrappersOfLetter(holder) {
  const outermost = holder.lastElementChild;
  const text = outermost instanceof Element && soleText(outermost);
  if (!text || text.length > 1) return [];
  const [letter, box] = [boxOfText(text), holder.getBoundingClientRect()];
  if (box.width > 1.5 * letter.width || box.height > 1.5 * letter.height) return [];
  const wrappers = [];
  for (let above = text.parentElement; above !== holder; above = above.parentElement)
    wrappers.push(above);
  return wrappers;
}

// The pieces of a line of code that are each placed at their column, as in a terminal's player.
function placedInLine(line) {
  const first = firstChild(line);
  const isPlaced = (node) =>
    node instanceof HTMLElement && getComputedStyle(node).position === "absolute";
  if (!first || !nextSibling(first) || !isPlaced(first)) return [];
  const pieces = [...line.childNodes];
  if (!pieces.every((piece) => isPlaced(piece) && !piece.textContent.includes("\n"))) return [];
  const boxes = pieces.map((piece) => piece.getBoundingClientRect());
  const follows = (box, at) =>
    !at || (Math.abs(box.top - boxes[0].top) < 2 && box.left > boxes[at - 1].left);
  return boxes.every(follows) ? pieces : [];
}
