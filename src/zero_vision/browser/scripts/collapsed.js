// The closed tabs, accordions and drop-downs of a page, which `collapsed` reads.

const OPENERS =
  "[role=tab], [aria-expanded=false], [aria-haspopup], [popovertarget], [data-bs-toggle], [data-toggle]";
const PANELS = "[role=tabpanel], [role=menu], [role=listbox], [hidden=until-found], .tab-pane";

function isShut(element, style) {
  return (
    style.display === "none" ||
    style.visibility !== "visible" ||
    style.contentVisibility === "hidden" ||
    style.opacity === "0" ||
    isShapedAway(element, style, style.position) ||
    isOutOfSight(element, style, style.position)
  );
}

class ClosedParts {
  labels = new Map(); // From each part that can be closed to the name of what opens it.
  absent = []; // The names of those whose content the page makes only when they are opened.

  survey(root) {
    for (const panel of root.querySelectorAll(PANELS)) {
      const name = root.getElementById(attribute(panel, "aria-labelledby"))?.textContent;
      this.labels.set(panel, name ?? attribute(panel, "aria-label") ?? "");
    }
    for (const opener of root.querySelectorAll(OPENERS)) {
      const name = opener.textContent.trim() || attribute(opener, "aria-label") || "";
      let panel = panelOf(opener, root);
      if (panel && matches(panel, "dialog, [role=dialog], .modal")) continue;
      const isClosed = matches(
        opener,
        "[role=tab][aria-selected=false], [aria-expanded=false]:not([aria-haspopup=dialog])",
      );
      const isNamed =
        opener.id &&
        root.querySelector(`[aria-labelledby="${CSS.escape(opener.id)}"]`)?.textContent.trim();
      if (isClosed && name && !panel?.textContent.trim() && !isNamed && opener.checkVisibility())
        this.absent.push(name);
      if (!panel) continue;
      // It is often a wrapper that closes.
      for (let above = parentOf(panel); above && !above.contains(opener); above = parentOf(above)) {
        if (isShut(above, getComputedStyle(above))) panel = above;
      }
      this.labels.set(panel, name);
    }
  }
}

function panelOf(opener, root) {
  for (const name of [
    "aria-controls",
    "aria-owns",
    "popovertarget",
    "data-bs-target",
    "data-target",
    "href",
  ]) {
    const panel = root.getElementById(attribute(opener, name)?.replace(/^#/, "").split(" ")[0]);
    if (panel) return panel;
  }
  if (attribute(opener, "role") === "tab") return null;
  const next = opener.nextElementSibling ?? opener.parentElement?.nextElementSibling;
  return next && isShut(next, getComputedStyle(next)) ? next : null;
}
