// The caller's selector: CSS in which ">>>" steps into a shadow root or a frame.

function isCss(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

let lastParsed = { selector: "", steps: [""] };

function stepsOf(selector) {
  if (selector !== lastParsed.selector)
    lastParsed = { selector, steps: isCss(selector) ? [selector] : selector.split(">>>") };
  return lastParsed.steps;
}

// The element matches the last of `count` steps, and its hosts match those before.
function endsSteps(element, steps, count = steps.length) {
  if (!matches(element, steps[count - 1])) return false;
  const root = count > 1 && Node.prototype.getRootNode.call(element);
  return !root || (root instanceof ShadowRoot && endsSteps(root.host, steps, count - 1));
}

const isChosen = (element, selector) => endsSteps(element, stepsOf(selector));

function holdsChosen(element, selector) {
  for (const inner of element.querySelectorAll(stepsOf(selector).at(-1)))
    if (isChosen(inner, selector)) return true;
  return false;
}

function liesInChosen(element, selector) {
  for (let above = element; above; above = parentOf(above))
    if (isChosen(above, selector)) return true;
  return false;
}

// The selector for a frame's own document: what is left after the steps that lead into it.
function selectorWithin(frame, selector) {
  const steps = stepsOf(selector);
  const taken = steps.findIndex((_, count) => count > 0 && endsSteps(frame, steps, count));
  return taken > 0 ? steps.slice(taken).join(">>>") : selector;
}
