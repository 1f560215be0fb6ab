// Where the texts of an SVG chart lie, so that text/charts.py can give each value its label.

const MAX_CHART_TEXTS = 400;
const MAX_CHART_SHAPES = 1000;
// Drawings whose numbers are steps or dates, not values.
const DIAGRAM =
  /diagram|sequence|timeline|journey|gantt|flowchart|mindmap|gitgraph|kanban|^(class|er)$/i;

// Add the elements that may be charts. Some draw the legend in a layer above.
function findCharts(root, charts) {
  const drawings = new Set([...root.querySelectorAll("text")].map(outermostSvg));
  for (const svg of drawings) {
    if (!svg || DIAGRAM.test(attribute(svg, "aria-roledescription"))) continue;
    const place = (each) => JSON.stringify(each.getBoundingClientRect());
    const isLayer = (each) => drawings.has(each) && place(each) === place(svg);
    const siblings =
      svg.parentElement?.childElementCount < 10 ? [...svg.parentElement.children] : [];
    const layers = siblings.filter(isLayer);
    const worded = siblings.filter((each) => each !== svg && each.textContent.trim());
    const isLegend = (each) => /legend|tooltip/i.test(attribute(each, "class") ?? "");
    const hasLegend = worded.length > 0 && worded.every(isLegend);
    const chart = layers.length > 1 || hasLegend ? svg.parentElement : svg;
    const count = chart.querySelectorAll("text, :is(foreignObject, [class*=legend i]) span").length;
    if (count >= 4 && count <= MAX_CHART_TEXTS && !chart.querySelector("a text")) charts.add(chart);
  }
}

// A legend may be written in HTML.
const isChartText = (element, tag) =>
  tag === "text" ||
  (element instanceof HTMLElement && !element.firstElementChild && !!element.textContent.trim());

function outermostSvg(element) {
  let svg = element.ownerSVGElement;
  while (svg?.ownerSVGElement) svg = svg.ownerSVGElement;
  return svg;
}

// A copy of a text, drawn under it as an outline.
function isHalo(span) {
  const letters = (node) => node?.textContent.replaceAll("\u200b", "");
  const isStroked = getComputedStyle(span).stroke !== "none";
  return isStroked && letters(span).repeat(2) === letters(span.parentNode);
}

class Chart {
  constructor(element) {
    const whole = element.getBoundingClientRect();
    const shapes = [...element.querySelectorAll("rect, path, circle, polygon")];
    this.shapes = (shapes.length > MAX_CHART_SHAPES ? [] : shapes)
      .map((shape) => ({
        shape,
        box: shape.getBoundingClientRect(),
        style: getComputedStyle(shape),
      }))
      .filter(
        ({ box, style }) =>
          box.width > 2 &&
          box.height > 2 &&
          box.width * box.height < whole.width * whole.height * 0.6 &&
          /^rgb\(|^rgba\(.*[1-9]\d*\)$/.test(style.fill) &&
          style.fill !== "rgb(255, 255, 255)" &&
          style.fillOpacity !== "0" &&
          style.opacity !== "0",
      );
  }

  // Its box, the colour of the bar or slice that it is printed on, and of a swatch before it.
  spotOf(text) {
    range.selectNodeContents(text);
    const box = (text instanceof SVGElement ? text : range).getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const size = Math.min(box.width, box.height);
    const isSwatch = (shape) => shape.width <= 3.5 * box.height && shape.height <= 1.5 * box.height;
    const swatch = this.shapes.findLast(
      ({ box: shape }) =>
        isSwatch(shape) &&
        shape.top < y &&
        y < shape.bottom &&
        shape.right <= box.left + 2 &&
        box.left - shape.right < 1.5 * box.height,
    );
    // A value is printed above its point on a line, unless that place is taken.
    const away = ({ box: shape }) => Math.abs(shape.top - box.bottom);
    const isMarker = ({ box: shape }) =>
      Math.max(shape.width, shape.height) <= box.height &&
      Math.abs(shape.left + shape.width / 2 - x) < 3 &&
      Math.abs(shape.top + shape.height / 2 - y) < 1.5 * box.height;
    const on =
      this.colourAt(x, y) ??
      this.shapes.filter(isMarker).sort((a, b) => away(a) - away(b))[0]?.style.fill ??
      this.colourAt(x, box.bottom + size * 0.7) ??
      this.colourAt(box.left - size * 0.7, y);
    return [...anchorOf(text, box).map(Math.round), on ?? "", swatch?.style.fill ?? ""];
  }

  colourAt(x, y) {
    const found = this.shapes.findLast(
      ({ shape, box }) =>
        box.left <= x &&
        x <= box.right &&
        box.top <= y &&
        y <= box.bottom &&
        shape.isPointInFill(new DOMPoint(x, y).matrixTransform(shape.getScreenCTM().inverse())),
    );
    return found?.style.fill;
  }
}

// A slanted label points at its bar with its upper end.
function anchorOf(text, box) {
  const { a, b } = text.getScreenCTM?.() ?? { a: 1, b: 0 };
  if (Math.abs(b) < 0.2 * Math.abs(a) || Math.abs(a) < 0.2 * Math.abs(b))
    return [box.left, box.top, box.right, box.bottom];
  const size = text.getBBox().height * Math.hypot(a, b);
  const left = a * b < 0 ? box.right - size : box.left;
  return [left, box.top, left + size, box.top + size];
}
