// Runs in the page's own world, on a terminal's element. See browser/terminal.py.
function bufferText(objects) {
  // Asking for the descriptor runs none of the page's getters.
  const own = (object, name) => Object.getOwnPropertyDescriptor(object, name)?.value;
  const isTerminal = (object) => {
    try {
      return own(object, "element") === this && !!object.buffer.lines;
    } catch {
      return false;
    }
  };
  const rows = objects.find(isTerminal)?.buffer.lines;
  if (!rows) return null;
  let text = "";
  for (let index = 0; index < rows.length; index++) {
    const goesOn = index + 1 < rows.length && rows.get(index + 1).isWrapped;
    const row = rows.get(index).translateToString(true);
    text += goesOn ? row : `${row.trimEnd()}\n`;
  }
  return text;
}
