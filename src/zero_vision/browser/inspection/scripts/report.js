// The faults of one frame, gathered by cause: all the text under one bar is one problem.

const MOST_CAUSES = 50; // Of each kind.
const MOST_PER_CAUSE = 8;
const MOST_QUOTED_CHARS = 300;

class FaultReport {
  kinds = new Map();
  widens = false; // Whether something was found to make the page scroll sideways.

  constructor(scene, scope) {
    this.scene = scene;
    this.scope = scope;
    // What is on its way somewhere is not judged where it happens to be.
    const isRunning = ({ playState, timeline }) =>
      playState === "running" && timeline instanceof DocumentTimeline;
    const effects = document
      .getAnimations()
      .filter(isRunning)
      .map(({ effect }) => effect);
    this.moving = new Set(
      effects.map(
        (effect) => effect instanceof KeyframeEffect && !effect.pseudoElement && effect.target,
      ),
    );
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
    const findings = entryOf(causes, cause, () => new Map());
    const finding = entryOf(findings, item.node ? part.block : part, () => ({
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
    const first = runs.findIndex((run) => part.contains(run.part));
    return wordsOf(runs.slice(first, first + 40).filter((run) => part.contains(run.part)));
  }

  // For each cause: its kind, how many things it harms, and the first few of them.
  problems() {
    const problems = [];
    let omitted = 0;
    for (const [kind, causes] of this.kinds) {
      omitted += Math.max(causes.size - MOST_CAUSES, 0);
      for (const [cause, findings] of [...causes].slice(0, MOST_CAUSES)) {
        const isPart = cause instanceof Part;
        const culprit = isPart ? selectorOf(cause.element) + (cause.pseudo ?? "") : null;
        const shown = [...findings.values()].slice(0, MOST_PER_CAUSE);
        const described = shown.map((each) => this.describe(kind, each, cause));
        problems.push({ kind, culprit, count: findings.size, findings: described });
      }
    }
    return { problems, omitted };
  }

  describe(kind, { items, others, facts }, cause) {
    const runs = [...items];
    const lines = runs.flatMap((run) => run.lines);
    const last = runs.at(-1).part;
    const holder = runs[0].part.nearest((above) => above.contains(last));
    const quoted = (text) =>
      text.length > MOST_QUOTED_CHARS ? `${text.slice(0, MOST_QUOTED_CHARS - 1)}…` : text;
    const other = kind === "covered" ? this.textWithin(cause) : wordsOf([...others]);
    const size = (each) => each.pixels ?? (each.shared ? areaOf(each.shared) : 0);
    const { with: _, ...worst } = facts.reduce((a, b) => (size(b) > size(a) ? b : a));
    const total = (values) => values.reduce((sum, value) => sum + value, 0);
    return {
      ...worst,
      text: quoted(wordsOf(runs)),
      other: quoted(other),
      selector: selectorOf(holder.element),
      rect: runs.map(outlineOf).reduce(rectAround),
      share: total(facts.map((each) => each.hidden ?? 0)) / total(lines.map(areaOf)),
    };
  }
}

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

const isInScope = (part, scope) =>
  !scope || !!part.nearest(({ element }) => matches(element, scope));

function outlineOf({ node, text, part }) {
  if (!node) return part.rect;
  const rects = rectsOfText(node, text.search(/\S/), text.trimEnd().length);
  return [...rects].map(plainRect).reduce(rectAround);
}
