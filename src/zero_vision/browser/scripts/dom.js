// Walking the tree as it is drawn, through shadow roots and slots.
// The files of this folder are joined and run in an isolated world, which the page cannot see.

// A form's controls shadow its properties (<input name="nextSibling">), so ask the prototypes.
const getter = (type, name) =>
  Function.prototype.call.bind(Object.getOwnPropertyDescriptor(type.prototype, name).get);
const firstChild = getter(Node, "firstChild");
const nextSibling = getter(Node, "nextSibling");
const parentNode = getter(Node, "parentNode");
const nodeType = getter(Node, "nodeType");
const localName = getter(Element, "localName");
const openRoot = getter(Element, "shadowRoot");
const attribute = Function.prototype.call.bind(Element.prototype.getAttribute);
const matches = Function.prototype.call.bind(Element.prototype.matches);

const closedRoots = new WeakMap();
const rootOf = (element) => openRoot(element) ?? closedRoots.get(element);

function parentOf(node) {
  const parent = node.assignedSlot ?? parentNode(node);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

// Visit each node under `top` and in the shadow roots below it, drawn or not.
function eachNode(top, visit) {
  const roots = [top];
  for (const root of roots) {
    const walker = document.createTreeWalker(root);
    for (let node; (node = walker.nextNode()); ) {
      const isElement = nodeType(node) === Node.ELEMENT_NODE;
      visit(node, isElement);
      const shadow = isElement && rootOf(node);
      if (shadow) roots.push(shadow);
    }
  }
}

// Chrome counts the same nodes. If it finds more, some are in closed shadow roots.
// Without `inShadows` it leaves out the open ones too, which is much quicker.
function countNodes(page, inShadows) {
  if (!page?.documentElement) return 0;
  let count = 1;
  if (inShadows) eachNode(page.documentElement, () => count++);
  else count += page.evaluate("count(descendant::node())", page.documentElement).numberValue;
  for (let index = 0; index < page.defaultView.length; index++) {
    try {
      count += countNodes(page.defaultView[index].document, inShadows);
    } catch {} // A frame of another origin.
  }
  return count;
}
