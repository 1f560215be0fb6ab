"""What can be told of the styles of HTML that no browser has drawn."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

MAX_STYLE_RULES = 300
_FEW_RULES = 30

_HIDES = re.compile(
    r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?:\.0+)?"
    r"|clip\s*:\s*rect\((?:\s*[01](?:px)?\s*,?){4}\)|clip-path\s*:\s*inset\((?:50|100)%\)"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4,}px)\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_SHOWS = re.compile(r"(?:^|[;\s])(?:display\s*:(?!\s*none)|visibility\s*:\s*visible|animation)")
_TAKES_NO_PLACE = re.compile(
    r"display\s*:\s*none|position\s*:\s*(?:absolute|fixed)|clip|-\d{4,}px", re.IGNORECASE
)
_INVISIBLE = re.compile(r"(?<!-)visibility\s*:\s*hidden", re.IGNORECASE)
_SHIFTED = re.compile(r"translate(?:[XY]|3d)?\(")
_BLOCK = re.compile(r"display\s*:\s*(?:block|flex|grid)", re.IGNORECASE)
_INLINE = re.compile(r"display\s*:\s*inline", re.IGNORECASE)
_ROW = re.compile(r"display\s*:\s*(?:inline-)?(?:flex|grid)", re.IGNORECASE)
_KEEPS_SPACES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
# Thai, Japanese and Chinese put no space between words.
_WORDS_MEET = re.compile(r"[\w:%)](?![\u0e00-\u0e7f\u3040-\u9fff])[\w$€£¥(#@]")
# Classes of Tailwind and Bootstrap, which mean the same on every page.
_BLOCK_CLASSES = ".block, .d-block"
_ROW_CLASSES = ".flex, .inline-flex, .grid, .d-flex, .d-inline-flex, .d-grid"
_SPACED_CLASSES = ".whitespace-pre, .whitespace-pre-wrap, .whitespace-pre-line"

# A selector, its declarations, and whether it lies outside every condition.
_Rule = tuple[str, str, bool]


class Styles:
    """From `style` attributes, <style> elements and well-known classes. Sets hold `mem_id`s."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        sheets = tree.css("style:not([media])")
        rules = [rule for sheet in sheets for rule in _rules(sheet.text())]
        self._rules = _in_use(rules, tree) if len(rules) > _FEW_RULES else rules
        self._own: dict[str, list[LexborNode]] = {}
        for node in tree.css("[style]"):
            self._own.setdefault(node.attrs.get("style") or "", []).append(node)
        self.blocks = self._having(_BLOCK, _BLOCK_CLASSES).keys() - self._ruled(_INLINE)
        self.inlines = set(self._written(_INLINE))
        self.spaced = set(self._having(_KEEPS_SPACES, _SPACED_CLASSES))
        self.parted = set(self._parted())
        hidden = self._ruled(_HIDES)
        showing = (s for s, body, _ in self._rules if _SHOWS.search(body) and _is_specific(s))
        self.hidden = hidden.keys() - self._matching(list(showing) if hidden else [])
        self.hidden |= {at for at, node in self._written(_HIDES).items() if not _slides_in(node)}
        # Hidden, but with its place in the page kept, as text that is to fade in is.
        self.faded = self.hidden - set(self._having(_TAKES_NO_PLACE)) if self.hidden else set()

    def _parted(self) -> Iterator[int]:
        """The items of rows, and links in a line, that would run into the word before them."""
        links = self._tree.css("a + a")
        pairs = [(link.prev, link) for link in links if link.prev and link.prev.tag == "a"]
        for row in self._having(_ROW, _ROW_CLASSES).values():
            items = row.iter(include_text=True)
            pairs += pairwise(node for node in items if node.tag != "div" and node.text())
        for before, after in pairs:
            left, right = before.text(), after.text()
            is_spelled = len(left) == len(right) == 1 and (left + right).isalpha()
            is_text = before.is_text_node and after.is_text_node
            if _WORDS_MEET.fullmatch(left[-1:] + right[:1]) and not (is_spelled or is_text):
                yield after.mem_id

    def _having(self, declaration: re.Pattern[str], *classes: str) -> dict[int, LexborNode]:
        return self._matching(list(classes)) | self._ruled(declaration) | self._written(declaration)

    def _written(self, declaration: re.Pattern[str]) -> dict[int, LexborNode]:
        groups = (nodes for style, nodes in self._own.items() if declaration.search(style))
        return {node.mem_id: node for nodes in groups for node in nodes}

    def _ruled(self, declaration: re.Pattern[str]) -> dict[int, LexborNode]:
        rules = self._rules
        return self._matching([s for s, body, sure in rules if sure and declaration.search(body)])

    def _matching(self, selectors: list[str]) -> dict[int, LexborNode]:
        found: dict[int, LexborNode] = {}
        for selector in selectors[:MAX_STYLE_RULES]:
            with suppress(SelectolaxError):
                found |= {node.mem_id: node for node in self._tree.css(selector)}
        return found


def _in_use(rules: list[_Rule], tree: LexborHTMLParser) -> list[_Rule]:
    """Each selector costs a pass over the page, and most of a sheet is for other pages."""
    used = set(" ".join(node.attrs.get("class") or "" for node in tree.css("[class]")).split())

    def may_match(selector: str) -> bool:
        is_plain = not re.search(r"[\\(\[]", selector)
        classes = (re.findall(r"\.([-\w]+)", each) for each in selector.split(","))
        return not is_plain or any(map(used.issuperset, classes))

    return [rule for rule in rules if may_match(rule[0])]


def _is_specific(selector: str) -> bool:
    return bool(re.search(r"[.#\[]", selector))


def _slides_in(node: LexborNode) -> bool:
    """Animation libraries write a section's first frame into its `style`."""
    style = node.attrs.get("style") or ""
    is_closed = node.attrs.get("aria-hidden") == "true" or _INVISIBLE.search(style)
    return bool(_SHIFTED.search(style)) and not (is_closed or _TAKES_NO_PLACE.search(style))


def _rules(sheet: str) -> Iterator[_Rule]:
    headers: list[str] = []
    sheet = re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.DOTALL)
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", sheet):
        if brace == "{":
            headers.append(text.rpartition(";")[2].strip())
        elif headers:
            yield headers.pop(), text, not headers
