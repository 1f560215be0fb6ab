// What an element's tag, role or display says of it.

const KINDS = new Map(
  Object.entries({
    inline: "inline",
    contents: "inline",
    ruby: "inline",
    "ruby-text": "inline",
    math: "inline",
    table: "table",
    "inline-table": "table",
    "table-row": "row",
    "table-cell": "cell",
  }),
);
const words = (text) => new Set(text.split(" "));
const NEVER_DRAWN = words(
  "script style noscript template head defs title desc metadata symbol clipPath mask pattern marker",
);
const LEAVES = words(
  "img input textarea select progress meter canvas video audio iframe frame embed br",
);
const FRAMES = words("iframe frame embed object");
const MEANINGFUL_INLINE = words("a b strong i em s del ins sup sub code kbd samp tt button label");
const MEANINGFUL_IN_TEXT = words("s del ins sup sub button");
const WITHOUT_ROLE = words("span a b strong i em sup sub code kbd samp tt label cite abbr small");
const CELL_ROLES = words("cell gridcell columnheader rowheader");
