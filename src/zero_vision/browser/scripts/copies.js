// The texts that SVG's <use> draws from a definition.

class Copies {
  places = [];

  drawnBy(use, style) {
    const [, id] = /^#(.+)/.exec(use.href?.baseVal) ?? [];
    const target = id && use.getRootNode().getElementById(id);
    if (!target?.closest("defs, symbol") || !target.textContent.trim()) return [];
    // An outline or a shadow is one more copy in about the same place.
    const { left, top } = use.getBoundingClientRect();
    const isSame = (place) =>
      place.target === target && Math.hypot(place.left - left, place.top - top) < 6;
    if (style.visibility !== "visible" || this.places.some(isSame)) return [];
    this.places.push({ target, left, top });
    const texts = localName(target) === "text" ? [target] : [...target.querySelectorAll("text")];
    const piece = (node) =>
      (node instanceof Element && matches(node, "[x], [y]") ? " " : "") + node.textContent;
    return texts.map((text) => [...text.childNodes].map(piece).join(""));
  }
}
