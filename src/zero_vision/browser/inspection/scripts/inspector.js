// What Python calls to inspect a frame. These files are joined to the reader's.

const MOST_MATCHES = 200;

class Inspector extends Reader {
  // Returns, for each frame element, its selector and where its content starts.
  survey(scope) {
    this.scope = scope;
    this.scene = document.documentElement ? new Scene() : null;
    const isShown = (part) => {
      const rect = leftOf(part.rect, part.outerClipper);
      return widthOf(rect) > 1 && heightOf(rect) > 1;
    };
    const frames = this.scene?.frames.filter(isShown) ?? [];
    this.frameElements = frames.map((part) => part.element);
    const boxes = [this.scene?.runs, this.scene?.images].flatMap((each) => each ?? []);
    return {
      hasText: !!this.scene?.runs.length,
      hasScope: boxes.some((each) => isInScope(each.part ?? each, scope)),
      frames: frames.map((part) => ({
        selector: selectorOf(part.element),
        source: part.element.hasAttribute("srcdoc") ? "" : part.element.src,
        x: part.inside.left + parseFloat(part.style.paddingLeft),
        y: part.inside.top + parseFloat(part.style.paddingTop),
        scale: widthOf(part.rect) / (part.element.offsetWidth || 1),
        scope: isInScope(part, scope) ? null : selectorWithin(part.element, scope),
      })),
    };
  }

  elements() {
    return this.frameElements;
  }

  check() {
    const { scene, scope } = this;
    if (!scene) return { problems: [], omitted: 0, texts: 0, images: 0 };
    const report = new FaultReport(scene, scope);
    const layers = new LayerChecks(scene, report);
    const edges = new EdgeChecks(scene, report);
    for (const run of scene.runs) {
      layers.check(run);
      if (run.node) edges.check(run);
    }
    for (const part of scene.images) checkImage(part, report);
    for (const surface of scene.surfaces) checkBackground(surface, report);
    for (const part of [...scene.images, ...scene.fields, ...scene.frames]) {
      const text = part.element.alt || shownValue(part, localName(part.element));
      edges.check({ part, text: text || part.element.placeholder || "", lines: [part.rect] });
    }
    edges.checkWidth();
    return {
      ...report.problems(),
      texts: scene.runs.filter((run) => isInScope(run.part, scope)).length,
      images: scene.images.filter((part) => isInScope(part, scope)).length,
    };
  }

  locate(pattern) {
    const found = this.scene ? locateText(this.scene, new RegExp(pattern, "giu"), this.scope) : [];
    return { count: found.length, matches: found.slice(0, MOST_MATCHES).map(describeMatch) };
  }
}
