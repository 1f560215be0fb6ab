// A column beside a block of code, with a row for each line: a shell's prompts, or line numbers.

// Takes the gutter that opens this <pre> or <code> out of the text, and gives each line's prompt.
/** @param {Collector} collector */
function takeGutter(collector, code) {
  const gutter = firstChild(code);
  if (!(gutter instanceof HTMLElement && firstChild(gutter) instanceof HTMLElement)) return null;
  const { float, position } = getComputedStyle(gutter);
  if (float !== "left" && position !== "absolute") return null;
  if (!gutter.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return null;
  const rows = [...gutter.children];
  if (rows.some((row) => row.firstElementChild || !matches(row, "span, div"))) return null;
  const lines = code.textContent.slice(gutter.textContent.length).split("\n");
  const isOnePerLine = rows.length <= lines.length && !lines.slice(rows.length).join("").trim();
  if (!isOnePerLine || rows.length < gutter.childNodes.length || !isColumn(rows)) return null;
  const texts = rows.map((row) =>
    (collector.generator.text(row, "::before") + row.textContent).trim(),
  );
  const first = Number(texts[0]);
  const areNumbers = texts.every((text, index) => text === String(first + index));
  const isLabel = rows.length === 1 && (float !== "left" || !!gutter.textContent);
  if (isLabel && !areNumbers) return null;
  collector.special.set(gutter, null);
  collector.treeMisreads = true;
  return areNumbers ? null : texts;
}

function isColumn(rows) {
  const tops = rows.map((row) => row.getBoundingClientRect().top);
  return tops.every((top, index) => !index || top > tops[index - 1]);
}

// Put each prompt before its line, in the events from `start` on.
function addPrompts(events, start, prompts) {
  let line = 0;
  const next = () => (prompts[line++] ? `${prompts[line - 1]} ` : "");
  events.splice(start, 0, [next()]);
  for (const event of events.slice(start + 1))
    if (Array.isArray(event) && event.length === 1)
      event[0] = event[0].replaceAll("\n", () => `\n${next()}`);
}
