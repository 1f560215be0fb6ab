// The faults of one frame, gathered by cause: all the text under one bar is one problem.

const MOST_CAUSES = 50; // Of each kind.
const MOST_PER_CAUSE = 8;
const MOST_QUOTED_CHARS = 300;
const MOVING_PROPERTIES =
  /^(?:transform|translate|scale|rotate|opacity|color|left|top|right|bottom|margin.*|(?:max)?(?:width|height))$/i;

class FaultReport {
  kinds = new Map();
  widens = false; // Whether something was found to make the page scroll sideways.

  constructor(scene, scope) {
    this.scene = scene;
    this.scope = scope;
    // What is on its way somewhere is not judged where it happens to be.
    this.moving = new Set();
    for (const { effect, playState, timeline } of document.getAnimations()) {
      const isRunning = playState === "running" && timeline instanceof DocumentTimeline;
      if (!isRunning || !(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
      const properties = effect.getKeyframes().flatMap(Object.keys);
      if (properties.some((name) => MOVING_PROPERTIES.test(name))) this.moving.add(effect.target);
    }
  }

  isMoving(part) {
    return this.moving.size > 0 && !!part.nearest((above) => this.moving.has(above.element));
  }

  // `cause` is the part at fault, or a word. Items of one block make one finding.
  add(kind, item, cause, facts) {
    const { part } = item;
    if (this.isMoving(part)) return;
    if (![part, facts.with?.part].some((each) => each && isInScope(each, this.scope))) return;
    const causes = entryOf(this.kinds, kind, () => new Map());
    const findings = entryOf(
      causes,
      cause instanceof Part ? likenessOf(cause) : cause,
      () => new Map(),
    );
    const finding = entryOf(findings, item.node ? part.block : part, () => ({
      cause,
      items: new Set(),
      others: new Set(),
      facts: [],
    }));
    finding.items.add(item);
    finding.facts.push(facts);
    if (facts.with) finding.others.add(facts.with);
    this.widens ||= !!facts.page;
  }

  textWithin(part) {
    const { runs } = this.scene;
    let [first, end] = [0, runs.length];
    while (first < end) {
      const middle = (first + end) >> 1;
      if (runs[middle].order < part.order) first = middle + 1;
      else end = middle;
    }
    return wordsOf(runs.slice(first, first + 40).filter((run) => part.contains(run.part)));
  }

  // A framework splits one sentence into several text nodes, which are quoted together.
  quote(items) {
    const whole = new Set();
    const isBeside = (run, at) => !!run.node && this.scene.runs[at]?.part === run.part;
    for (const run of items) {
      if (whole.has(run)) continue;
      let at = run.index;
      while (isBeside(run, at - 1) && !whole.has(this.scene.runs[at - 1])) at--;
      if (!run.node) whole.add(run);
      for (; isBeside(run, at) && whole.size < 100; at++) whole.add(this.scene.runs[at]);
    }
    return wordsOf([...whole]);
  }

  // For each cause: its kind, how many things it harms, and the first few of them.
  problems() {
    const problems = [];
    let omitted = 0;
    for (const [kind, causes] of this.kinds) {
      omitted += Math.max(causes.size - MOST_CAUSES, 0);
      for (const findings of [...causes.values()].slice(0, MOST_CAUSES)) {
        const shown = [...findings.values()].slice(0, MOST_PER_CAUSE);
        const described = shown.map((each) => this.describe(kind, each));
        problems.push({ kind, count: findings.size, findings: described });
      }
    }
    return { problems, omitted };
  }

  describe(kind, { cause, items, others, facts }) {
    const runs = [...items];
    const lines = runs.flatMap((run) => run.lines);
    const last = runs.at(-1).part;
    const holder = runs[0].part.nearest((above) => above.contains(last));
    const quoted = (text) =>
      text.length > MOST_QUOTED_CHARS ? `${text.slice(0, MOST_QUOTED_CHARS - 1)}…` : text;
    const other = kind === "covered" || facts[0].page ? this.textWithin(cause) : this.quote(others);
    const size = (each) => each.pixels ?? (each.shared ? areaOf(each.shared) : 0);
    const { with: _, ...worst } = facts.reduce((a, b) => (size(b) > size(a) ? b : a));
    const total = (values) => values.reduce((sum, value) => sum + value, 0);
    return {
      ...worst,
      text: quoted(this.quote(runs)),
      culprit: cause instanceof Part ? selectorOf(cause.element) + (cause.pseudo ?? "") : null,
      other: quoted(other),
      selector: selectorOf(holder.element),
      rect: runs.map(outlineOf).reduce(rectAround),
      share: total(facts.map((each) => each.hidden ?? 0)) / total(lines.map(areaOf)),
    };
  }
}

// The copies of one component share their faults, and count as one cause.
function likenessOf(part) {
  const path = [part, part.parent, part.parent?.parent].filter(Boolean);
  const classes = path.map((each) => attribute(each.element, "class") ?? "");
  const tags = path.map((each) => localName(each.element));
  return classes.some(Boolean) ? `${tags} ${classes}` : part;
}

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

const isInScope = (part, scope) =>
  !scope || !!part.nearest(({ element }) => isChosen(element, scope));

function outlineOf({ node, text, part }) {
  if (!node) return part.rect;
  const rects = rectsOfText(node, text.search(/\S/), text.trimEnd().length);
  return [...rects].map(plainRect).reduce(rectAround);
}
