// Code editors and terminals. Each draws the lines near its window as the children of one sheet.
// These names are all that is known of any library: order, extent and scrolling come from geometry.

const EDITORS = [
  {
    root: ".monaco-editor",
    sheet: ".view-lines",
    number: ".line-numbers",
    trim: ".margin, .minimap, .decorationsOverviewRuler, .sticky-widget, .native-edit-context",
    wrapsInRows: true,
  },
  {
    root: ".CodeMirror",
    sheet: ".CodeMirror-code",
    number: ".CodeMirror-linenumber",
    trim: ".CodeMirror-gutter-wrapper, .CodeMirror-measure",
    extent: ".CodeMirror-sizer",
  },
  {
    root: ".cm-editor",
    sheet: ".cm-content",
    number: ".cm-lineNumbers > *",
    trim: ".cm-gutters, .cm-gap",
  },
  {
    root: ".ace_editor",
    sheet: ".ace_text-layer",
    number: ".ace_gutter-cell",
    trim: ".ace_gutter, .ace_invisible_eol",
    extent: ".ace_scroller",
  },
  {
    root: ".xterm",
    sheet: ".xterm-screen",
    rows: ".xterm-rows",
    trim: ".xterm-helpers, .xterm-accessibility",
    isTerminal: true,
  },
];
const SHEETS = EDITORS.map((each) => each.sheet).join();

function findEditors(root, special, selector) {
  for (const sheet of root.querySelectorAll(SHEETS)) {
    const names = EDITORS.find((each) => matches(sheet, each.sheet));
    const frame = sheet.closest(names.root);
    if (!frame) continue;
    for (const part of frame.querySelectorAll(`${names.trim}, textarea`)) special.set(part, null);
    if (selector && holdsChosen(sheet, selector)) continue;
    special.set(sheet, (panes) => {
      const editor = panes.add(sheet, () => new Editor(frame, sheet, names));
      const language =
        attribute(sheet, "data-language") ?? sheet.closest("[data-mode-id]")?.dataset.modeId;
      const attributes = { pane: keyOf(sheet), class: language ? `language-${language}` : "" };
      // A terminal that paints on a canvas has no rows.
      return editor.holder()
        ? ["pre", "block", { ...attributes, lines: editor.lines() }]
        : ["div", "block", attributes, true];
    });
  }
}

class Editor {
  constructor(root, sheet, names) {
    this.kind = names.isTerminal ? "terminal" : "editor";
    this.root = root;
    this.sheet = sheet;
    this.names = names;
    this.down = this.findMover();
  }

  findMover() {
    const inner = scrollerWithin(this.root, this.sheet, DOWN);
    // The wheel would send keys to a terminal's program.
    if (inner || this.names.isTerminal) return inner;
    return wheelWithin(this.root, this.sheet, DOWN) ?? scrollerAround(this.root, DOWN);
  }

  holder() {
    return this.names.rows ? this.sheet.querySelector(this.names.rows) : this.sheet;
  }

  // The rows near the window, from the top. The one with the caret may be kept far away.
  rows() {
    const isGap = (row) => row && matches(row, this.names.trim);
    const rows = [...(this.holder()?.children ?? [])]
      .filter((row) => !isGap(row))
      .map((row) => ({
        row,
        box: row.getBoundingClientRect(),
        startsRun: isGap(row.previousElementSibling),
      }));
    if (!this.sheet.checkVisibility()) return rows;
    const drawn = rows.filter(({ box }) => box.height).sort((a, b) => a.box.top - b.box.top);
    return this.down ? runInWindow(drawn, this.down.window(), DOWN, 1) : drawn;
  }

  // A function that says how far the lines now in view have moved within the whole text. They
  // move when the editor measures wrapped lines above, whose heights it had guessed.
  landmark() {
    const inView = this.rows().findIndex(({ box }) => box.top >= this.down.window().top);
    const marks = this.lines().slice(inView, inView + 8);
    return () => {
      const drifts = this.lines().flatMap(([top], at, lines) =>
        marks.length && marks.every((mark, index) => mark[2] === lines[at + index]?.[2])
          ? [top - marks[0][0]]
          : [],
      );
      return drifts.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
    };
  }

  boxes() {
    return this.rows().map(({ box }) => box);
  }

  // Each is its top in the whole text, its height, its text, and its number or null.
  lines() {
    const numbers = [...(this.names.number ? this.root.querySelectorAll(this.names.number) : [])]
      .filter(
        (each) =>
          /^\s*\d+\s*$/.test(each.textContent) &&
          each.checkVisibility({ visibilityProperty: true }),
      )
      .map((each) => ({ top: each.getBoundingClientRect().top, value: Number(each.textContent) }));
    const origin =
      this.root.getBoundingClientRect().top - (this.down?.offsetWithin(this.root) ?? 0);
    return this.rows().map(({ row, box }) => {
      const number = numbers.find(
        ({ top }) => Math.abs(top - box.top) < Math.min(box.height / 2, 8),
      )?.value;
      return [
        Math.round(box.top - origin),
        Math.round(box.height),
        this.textOf(row),
        number ?? null,
      ];
    });
  }

  textOf(node) {
    if (node instanceof Text) return node.data.replaceAll("\u00a0", " ");
    if (!(node instanceof Element) || matches(node, this.names.trim)) return "";
    if (attribute(node, "cm-text") !== null) return attribute(node, "cm-text");
    const parts = [...node.childNodes].map((child) => this.textOf(child));
    // A wrapped line's later rows are indented only for show.
    if (matches(node, ".ace_line_group"))
      return parts.map((part, index) => (index ? part.trimStart() : part)).join("");
    const text = parts.join("");
    return matches(node, ".mtkw, .mtkz, .ace_invisible")
      ? text.replace(/\S/g, (sign) => (sign === "\u200c" ? "" : " "))
      : text;
  }

  signature() {
    return this.sheet.textContent;
  }

  // `total` is about how many rows there are, if some are not drawn.
  describe() {
    const boxes = this.boxes();
    const facts = {
      shown: boxes.length,
      wrapsInRows: this.names.wrapsInRows,
      cutsLines: !!this.sheet.querySelector(".cm-line .cm-gap, .mtkoverflow"),
    };
    if (!boxes.length) return { ...facts, total: this.holder() ? null : 0 };
    const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
    const pitch = (bottom - top) / boxes.length;
    const least = Math.min(...boxes.map((box) => box.height));
    const whole = this.extent();
    const above = top - whole.top > 1.5 * least ? top - whole.top : 0;
    // An editor can scroll on past its last line, which then leaves the window partly empty.
    const ends =
      this.root.contains(this.down?.element) && bottom < this.down.window().bottom - 1.5 * least;
    const below = !ends && whole.bottom - bottom > 1.5 * least ? whole.bottom - bottom : 0;
    return {
      ...facts,
      total: above || below ? boxes.length + Math.round((above + below) / pitch) : null,
    };
  }

  extent() {
    const { down, root, sheet } = this;
    const slider = this.names.isTerminal && root.querySelector(".scrollbar.vertical > .slider");
    if (slider) {
      const [knob, track] = [slider, slider.parentElement].map((each) =>
        each.getBoundingClientRect(),
      );
      return {
        top: track.bottom - track.height * (track.height / (knob.height || track.height)),
        bottom: track.bottom,
      };
    }
    if (down instanceof Scrollbar && root.contains(down.element) && !down.element.contains(sheet))
      return down.extent();
    const box = (sheet.closest(this.names.extent ?? "*") ?? sheet).getBoundingClientRect();
    const padding = (side) => parseFloat(getComputedStyle(sheet)[side]);
    return { top: box.top + padding("paddingTop"), bottom: box.bottom - padding("paddingBottom") };
  }
}
