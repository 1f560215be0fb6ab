// The text of a dev server's error overlay, or null. This file runs by itself, on every read.
function readOverlay() {
  const tags =
    "vite-error-overlay vite-plugin-checker-error-overlay nextjs-portal rsbuild-error-overlay";
  const ids =
    "webpack-dev-server-client-overlay rspack-dev-server-client-overlay react-refresh-overlay";
  const hosts = [
    ...tags.split(" ").flatMap((tag) => [...document.getElementsByTagName(tag)]),
    ...ids.split(" ").flatMap((id) => document.getElementById(id) ?? []),
  ];
  for (const host of hosts) {
    const root = host instanceof HTMLIFrameElement ? host.contentDocument : host.shadowRoot;
    // Vite's stack is the server's own, and Next keeps its portal when all is well.
    const wanted = {
      "vite-error-overlay": ".message, .file, .frame",
      "nextjs-portal": "[data-nextjs-dialog]",
    }[host.localName];
    const parts = [...((wanted ? root?.querySelectorAll(wanted) : root?.children) ?? [])];
    const text = parts
      .map((part) => (part instanceof HTMLElement && part.checkVisibility() ? part.innerText : ""))
      .join("\n");
    if (text.trim()) return text.slice(0, 10000);
  }
  return null;
}
