// Which elements are tables, rows and cells, whatever CSS lays them out with.

const KIND_OF_TABLE_TAG = new Map(
  Object.entries({
    table: "table",
    thead: "block",
    tbody: "block",
    tfoot: "block",
    tr: "row",
    td: "cell",
    th: "cell",
  }),
);
const MAX_TABLE_WRAPPERS = 6;

const LEVEL_NAME = /(?:row|tree)-+level-(\d+)/;

// How deep a row of a tree table lies. Most libraries say so only in a class name.
function levelOfRow(row) {
  const level = attribute(row, "aria-level") ?? LEVEL_NAME.exec(attribute(row, "class"))?.[1];
  return level ? parseInt(level, 10) : Number.NaN;
}

function findUnusualTables(root, kinds) {
  for (const table of root.querySelectorAll("table")) {
    if (attribute(table, "role") === "grid") noteScaffolding(table, kinds);
    if (!table.querySelector("td")) noteLooseBody(table, kinds);
  }
}

// A calendar's own rows only frame the inner tables that hold its header and its weeks.
function noteScaffolding(grid, kinds) {
  if (!grid.querySelector(":scope > * > tr:is([role=presentation], [role=none]) [role=row]"))
    return;
  for (const part of grid.querySelectorAll("table, tr, td, th"))
    if (!grid.contains(part.closest("[role=row]"))) kinds.set(part, "block");
}

// A virtual table may draw its header as a table, and its body as plain blocks in the same columns.
function noteLooseBody(table, kinds) {
  if (!(table.rows?.[0]?.cells.length > 1)) return;
  const body = table.nextElementSibling ?? table.parentElement?.nextElementSibling;
  if (!body || matches(body, "table, :has(table, [role=row])")) return;
  const heads = [...table.rows[table.rows.length - 1].cells];
  const columns = heads.map((cell) => cell.getBoundingClientRect()).filter((box) => box.width);
  const rows = columns.length > 1 ? rowsUnder(columns, body, MAX_TABLE_WRAPPERS) : [];
  if (rows.length) kinds.set(body, "table");
  for (const row of rows) {
    kinds.set(row, "row");
    for (const cell of row.children) kinds.set(cell, "cell");
  }
}

function rowsUnder(columns, parent, depth) {
  const isRow = ({ children }) =>
    children.length === columns.length &&
    columns.every(({ left, width }, index) => {
      const box = children[index].getBoundingClientRect();
      return Math.abs(box.left - left) < 3 && Math.abs(box.width - width) < 20;
    });
  return [...parent.querySelectorAll(":scope > *")].flatMap((child) =>
    isRow(child) ? [child] : depth ? rowsUnder(columns, child, depth - 1) : [],
  );
}
