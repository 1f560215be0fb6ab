// Faults of pictures.

const LEAST_STRETCH = 1.5;

function checkImage(part, report) {
  const { element, style } = part;
  const rect = leftOf(part.rect, part.outerClipper);
  if (!element.complete || widthOf(rect) <= 3 || heightOf(rect) <= 3) return;
  const source = element.currentSrc || attribute(element, "src");
  const item = { part, text: element.alt, lines: [part.rect] };
  const { naturalWidth, naturalHeight } = element;
  if (!naturalWidth) {
    const waits =
      !source && Object.keys(element.dataset).some((name) => /src|lazy|orig/i.test(name));
    if (!waits && (source || element.alt)) report.add("image", item, "broken", { source });
    return;
  }
  const isDrawing = /\.svg\b|^data:image\/svg/i.test(source);
  if (isDrawing || style.objectFit !== "fill" || Math.min(naturalWidth, naturalHeight) < 32) return;
  const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
  const stretch = width / height / (naturalWidth / naturalHeight);
  if (Math.max(stretch, 1 / stretch) < LEAST_STRETCH) return;
  report.add("image", item, part, { source, sizes: [naturalWidth, naturalHeight, width, height] });
}

// Only the record of the page's requests tells that a background did not load.
function checkBackground({ part, image, rect }, report) {
  const source = /^url\("(http[^"]*)"\)$/.exec(image)?.[1];
  if (!source || !hasArea(leftOf(rect, part.outerClipper))) return;
  const request = performance.getEntriesByName(source).at(-1);
  if (request instanceof PerformanceResourceTiming && request.responseStatus >= 400) {
    report.add("image", { part, text: report.textWithin(part), lines: [rect] }, source, { source });
  }
}
