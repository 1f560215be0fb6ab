// Shows a screen, and measures where Chromium drew each character of it.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */
/** @typedef {{above: number, size: number, isMono: boolean}} Metrics */

const WIDE = /[\u2e80-\ud7a3\uff00-\uffef]/u;
const RISES = new Map([
  ["SUP", 1],
  ["SUB", -1],
]);
const libraries = /** @type {any} */ (globalThis);
const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {string} href */
function addSheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  link.className = "borrowed";
  document.head.prepend(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

async function fontsLoaded() {
  document.body.getBoundingClientRect(); // Layout is what asks for the fonts.
  await document.fonts.ready;
}

/**
 * A whole page is scrolled by a share of its height, and nothing stays behind to cover its text.
 * @param {HTMLElement} stage @param {HTMLElement} page
 */
function scrollThrough(stage, page) {
  const places = all("[data-scrolled] *").map((e) => ({ e, at: getComputedStyle(e).position }));
  for (const { e, at } of places) {
    if (at === "fixed") e.style.setProperty("position", "absolute", "important");
    if (at === "sticky") e.style.setProperty("position", "static", "important");
  }
  stage.scrollTop = Number(page.dataset.scrolled) * (stage.scrollHeight - stage.clientHeight);
}

/** @param {{html: string, sheets: string[], root: string}} screen */
async function show({ html, sheets, root }) {
  const [stage] = all("#screen");
  stage.replaceChildren();
  for (const link of all(".borrowed")) link.remove();
  await Promise.all(sheets.map(addSheet));
  document.documentElement.className = root;
  stage.innerHTML = html;
  await fontsLoaded();
  for (const host of all("[data-editor]")) {
    libraries.CodeMirror(host, JSON.parse(host.dataset.editor ?? ""));
  }
  for (const host of all("[data-terminal]")) {
    const { options, output } = JSON.parse(host.dataset.terminal ?? "");
    const terminal = new libraries.Terminal(options);
    terminal.open(host);
    await new Promise((resolve) => terminal.write(output, resolve));
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }
  await Promise.allSettled([fontsLoaded(), ...[...document.images].map((image) => image.decode())]);
  for (const page of all("[data-scrolled]")) scrollThrough(stage, page);
}

/**
 * A font's size is taken from its letters, since its nominal size cannot be seen.
 * @param {string} font
 * @returns {Metrics}
 */
function metricsOf(font) {
  pen.font = font.replace(/[\d.]+px/, "200px");
  const [capital, small] = [pen.measureText("H"), pen.measureText("x")];
  const size =
    (capital.actualBoundingBoxAscent / 0.72 + small.actualBoundingBoxAscent / 0.53) / 400;
  const isMono = Math.abs(pen.measureText("iiii").width - 4 * capital.width) < 2;
  pen.font = font;
  const { fontBoundingBoxAscent: up, fontBoundingBoxDescent: down } = pen.measureText("H");
  return { above: up / (up + down), size, isMono };
}

/** @param {Edges} a @param {Edges} b @returns {Edges} */
function shared(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** @param {Edges} edges */
function areaOf({ left, top, right, bottom }) {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

/** Every character as a row of numbers, in the order of `truth.FIELDS`, and the marked areas. */
function measure() {
  const covers = all(".cover").map((node) => ({ node, edges: node.getBoundingClientRect() }));
  /** @type {Map<string, Metrics>} */
  const metrics = new Map();
  const range = document.createRange();
  /** @type {number[]} */
  const characters = [];
  /** @type {(string | number)[][]} */
  const areas = [];
  let [followsSpace, lastBlock] = [true, /** @type {Element | null} */ (null)];

  /** @param {Node} node @param {Edges} box @param {Edges} clip */
  function visibleShare(node, box, clip) {
    const inside = shared(box, clip);
    const above = covers.filter((cover) => !cover.node.contains(node));
    const hidden = above.reduce((sum, cover) => sum + areaOf(shared(inside, cover.edges)), 0);
    return (areaOf(inside) - hidden) / areaOf(box);
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style @param {Edges} clip */
  function measureText(node, style, clip) {
    const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const { above, size, isMono } = metrics.get(font) ?? metricsOf(font);
    metrics.set(font, { above, size, isMono });
    const spacing = Number.parseFloat(style.letterSpacing) || 0;
    const rise = RISES.get(node.parentElement?.closest("sup, sub")?.tagName ?? "") ?? 0;
    range.selectNode(node);
    const whole = range.getBoundingClientRect();
    const isAway = whole.height > 0 && (whole.bottom < clip.top || whole.top > clip.bottom);
    followsSpace ||= isAway;
    if (isAway || style.fontSize === "0px") return;
    for (const { 0: character, index } of node.data.matchAll(/[^\p{Mn}\p{Cf}]/gu)) {
      if (/[\s\ue000-\uf8ff]/u.test(character)) {
        followsSpace = true;
        continue;
      }
      range.setStart(node, index);
      range.setEnd(node, index + character.length);
      const { left, top, right, height } = range.getBoundingClientRect();
      const em = Number.parseFloat(style.fontSize) * (WIDE.test(character) ? 1 : size);
      const baseline = top + height * above;
      const body = { left, right, top: baseline - 0.72 * em, bottom: baseline + 0.08 * em };
      const visible = visibleShare(node, body, clip);
      if (visible > 0.05) {
        const traits = [followsSpace, isMono, rise, visible < 0.93].map(Number);
        const place = [left, right - spacing, baseline, em].map((n) => Math.round(n * 20) / 20);
        characters.push(character.codePointAt(0) ?? 0, ...place, ...traits);
      }
      followsSpace = false;
    }
  }

  /** @param {HTMLElement} element @param {CSSStyleDeclaration} style @param {Edges} clip */
  function measureArea(element, style, clip) {
    const box = element.getBoundingClientRect();
    const { left, top, right, bottom } = shared(box, clip);
    const visible = visibleShare(element, box, clip);
    const kind =
      element.classList.contains("control") && visible < 0.9 ? "cut" : element.dataset.area;
    const slant = [
      element.offsetWidth,
      Number.parseFloat(style.fontSize),
      Number(element.dataset.angle ?? 0),
    ];
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    if (visible > 0.05) areas.push([kind ?? "", left, top, right, bottom, ...middle, ...slant]);
  }

  /** @param {HTMLElement} element @param {Edges} clip @param {Element} block */
  function visit(element, clip, block) {
    const style = getComputedStyle(element);
    const isUnseen =
      style.display === "none" || style.visibility !== "visible" || style.opacity === "0";
    if (isUnseen) return;
    if (element.dataset.area) measureArea(element, style, clip);
    if (element.dataset.area || "icon" in element.dataset || element.matches("svg, img")) {
      followsSpace = true;
      return;
    }
    const isInline =
      style.display === "inline" ||
      element.matches("[data-cell], .xterm span") ||
      (style.display === "inline-block" && element.matches("[data-scrolled] :is(span, code)"));
    const within =
      style.overflowX === "visible" ? clip : shared(clip, element.getBoundingClientRect());
    if (!areaOf(within)) return;
    const own = isInline ? block : element;
    for (const child of element.childNodes) {
      if (child instanceof Text) {
        followsSpace ||= own !== lastBlock;
        lastBlock = own;
        measureText(child, style, within);
      } else if (child instanceof Element) {
        visit(/** @type {HTMLElement} */ (child), within, own);
      }
    }
  }

  const [stage] = all("#screen");
  visit(stage, stage.getBoundingClientRect(), stage);
  return JSON.stringify({ characters, areas });
}

Object.assign(globalThis, { show, measure });
