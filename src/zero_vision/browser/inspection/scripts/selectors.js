// A short CSS selector that finds one element. " >>> " steps into a shadow root.

const STABLE_NAME = /^[a-z][\w-]{0,30}$/i;
const GENERATED_NAME = /\d{3}|^(?:css|sc|jsx|svelte|ng|radix)-|^_?r_?\w{1,3}_$/;
const isStableName = (name) => STABLE_NAME.test(name) && !GENERATED_NAME.test(name);

function selectorOf(element) {
  const root = element.getRootNode();
  const prefix = root instanceof ShadowRoot ? `${selectorOf(root.host)} >>> ` : "";
  const isUnique = (selector) => root.querySelectorAll(selector).length === 1;
  let path = "";
  for (let each = element; each instanceof Element; each = parentNode(each)) {
    const below = path && ` > ${path}`;
    const names = namesFor(each);
    const enough = names.find((name) => isUnique(name + below));
    if (enough) return prefix + enough + below;
    path = stepTo(each, names) + below;
    if (isUnique(path)) return prefix + path;
  }
  // Only a shadow root gets here, where a deeper element has the same path.
  return `${prefix}${path.replace(/^\S+/, "$&:not(* *)")}`;
}

// Ways to name an element by itself, the most telling first.
function namesFor(element) {
  const tag = CSS.escape(localName(element));
  const id = attribute(element, "id");
  const attributes = ["data-testid", "name"]
    .map((name) => [name, attribute(element, name)])
    .filter(([, value]) => value && STABLE_NAME.test(value))
    .map(([name, value]) => `${tag}[${name}=${value}]`);
  const classes = (attribute(element, "class") ?? "").split(/\s+/).filter(isStableName);
  return [
    ...(id && isStableName(id) ? [`#${id}`] : []),
    ...attributes,
    ...classes.slice(0, 4).map((name) => `${tag}.${name}`),
    tag,
  ];
}

// A name that tells an element from its siblings.
function stepTo(element, names) {
  const siblings = [];
  for (let node = firstChild(parentNode(element)); node; node = nextSibling(node)) {
    if (nodeType(node) === Node.ELEMENT_NODE) siblings.push(node);
  }
  const isAlone = (name) => !siblings.some((each) => each !== element && matches(each, name));
  const position = `:nth-child(${siblings.indexOf(element) + 1})`;
  return names.find(isAlone) ?? names[0] + position;
}
