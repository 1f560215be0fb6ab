"""The article of a page, without its surroundings.

trafilatura says which words are the article. The nodes that hold them are kept, so the text,
its structure and its visibility are still the document's own.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import groupby

from .model import Element, Node, clean, text_of

_SHINGLE = 20
_NOT_A_LETTER = re.compile(r"[\W_]+")
_CUSTOM_TAG = re.compile(r"[^a-z0-9]")
_WHOLE = frozenset({"pre", "table", "blockquote"})
_PROSE = frozenset({"p", "li", "dd", "dt"})
_SURROUNDINGS = re.compile(r"\b(?:figure|footer|form|header|nav|comments)\b")

_Path = tuple[Element, ...]


@dataclass
class _Run:
    """Inline content between two block boundaries."""

    nodes: list[Node]
    letters: str
    heading: int | None
    # The table, quotation or code block that it lies in, which is kept or dropped as one.
    group: Element | None
    # The blocks around it, outermost first.
    path: _Path
    kept: bool = False

    @cached_property
    def setting(self) -> tuple[tuple[str, str | None], ...]:
        """The tags and classes of the nearest blocks around it."""
        return tuple((each.tag, each.attributes.get("class")) for each in self.path[-3:])

    @property
    def is_link(self) -> bool:
        links = Element("div", children=self.nodes).outermost(lambda inner: inner.tag == "a")
        return len(_letters(text_of(links))) > 0.7 * len(self.letters)


def article_of(document: Element) -> tuple[Element, list[str]] | None:
    """The article, and the paragraphs that were left out although they lie in its element."""
    runs: list[_Run] = []
    skeleton = _split(document, runs, None, None, ())
    _choose(runs, _extract(document))
    if not any(run.kept for run in runs):
        return None
    return _pruned(skeleton, iter(runs)), _left_out(runs)


def _left_out(runs: list[_Run]) -> list[str]:
    body = [run.path for run in runs if run.kept and not run.heading] or [()]
    depth = sum(a is b for a, b in zip(body[0], body[-1], strict=False))
    return [
        text_of(run.nodes)
        for run in runs
        if not run.kept
        and len(run.letters) >= 2 * _SHINGLE
        and run.path[:depth] == body[0][:depth]
        and run.path[-1].tag in _PROSE | _WHOLE
        and not any(map(_is_surrounding, run.path[depth:]))
        and not run.is_link
    ]


def _is_surrounding(element: Element) -> bool:
    names = (element.attributes.get(name) or "" for name in ("id", "class"))
    return bool(_SURROUNDINGS.search(" ".join((element.tag, *names))))


def _extract(document: Element) -> list[str]:
    import warnings

    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    markup = f"<html><body>{''.join(_markup(document))}</body></html>"
    return (trafilatura.extract(markup, include_comments=False) or "").splitlines()


def _markup(element: Element) -> Iterator[str]:
    for child in element.children:
        if isinstance(child, str):
            yield escape(child)
            continue
        tag = child.tag
        if tag in ("html", "body", "iframe", "frame") or _CUSTOM_TAG.search(tag):
            tag = "span" if child.kind == "inline" else "div"
        names = ("id", "class", "role", "itemprop", "href") if child.tag != "body" else ()
        found = ((name, child.attributes.get(name)) for name in names)
        yield f"<{tag}{''.join(f' {n}={_quoted(value)}' for n, value in found if value)}>"
        yield "".join(_markup(child))
        yield "" if tag in ("br", "hr", "img", "input") else f"</{tag}>"


def _quoted(value: str) -> str:
    return f'"{escape(clean(value))}"'


def _split(
    element: Element, runs: list[_Run], heading: int | None, group: Element | None, outer: _Path
) -> Element:
    """A copy of the element in which an empty string stands for each run."""
    heading = heading or element.heading_level()
    if element.tag in _WHOLE and not any(element.outermost(lambda inner: inner.kind == "table")):
        group = group or element
    path = (*outer, element)
    children: list[Node] = []
    for is_inline, nodes in groupby(element.children, _is_inline):
        if is_inline:
            run = list(nodes)
            runs.append(_Run(run, _letters(text_of(run)), heading, group, path))
            children.append("")
        else:
            children += (
                _split(n, runs, heading, group, path) for n in nodes if isinstance(n, Element)
            )
    return element.with_children(children)


def _is_inline(node: Node) -> bool:
    return isinstance(node, str) or (node.kind == "inline" and all(map(_is_inline, node.children)))


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).lower()


def _choose(runs: list[_Run], lines: list[str]) -> None:
    pieces = Counter(_letters(piece) for line in lines for piece in {line, *line.split("|")})
    del pieces[""]
    article = _letters("".join(lines))
    shingles = Counter(article[at : at + _SHINGLE] for at in range(len(article) - _SHINGLE + 1))
    for run in runs:
        own = [run.letters[at : at + _SHINGLE] for at in range(len(run.letters) - _SHINGLE + 1)]
        if own and sum(shingles[shingle] > 0 for shingle in own) > len(own) / 2:
            run.kept = True
            shingles.subtract(own)  # A teaser or a pull quote that repeats it is not kept too.
    kept = [index for index, run in enumerate(runs) if run.kept] or [
        index for index, run in enumerate(runs) if run.letters and pieces[run.letters]
    ]
    if not kept:
        return
    # Short runs also occur in menus, so they count only within or beside the long ones.
    first, last = kept[0], kept[-1]
    for run in runs[first : last + 1]:
        if len(run.letters) < _SHINGLE and pieces[run.letters] > 0:
            run.kept = True
        pieces[run.letters] -= run.kept
    said = {(run.letters, run.setting) for run in runs if run.kept}
    for beside in (reversed(runs[:first]), runs[last + 1 :]):
        for run in (run for run in beside if run.letters):
            # trafilatura gives a refrain only once.
            if pieces[run.letters] <= 0 and (run.letters, run.setting) not in said:
                break
            run.kept = True
            pieces[run.letters] -= 1
    _complete_definitions(runs, first, last)
    _complete(runs[first : last + 1])
    titles = [run for run in runs[: kept[0] + 1] if run.heading == 1 and run.letters]
    if titles := titles[-1:] or [run for run in runs[first:last] if run.heading == 1][:1]:
        titles[0].kept = True


def _complete_definitions(runs: list[_Run], first: int, last: int) -> None:
    """A list of terms within the article is all part of it, unless it is only links."""
    inside = ((run, above) for run in runs[first : last + 1] for above in run.path)
    lists = {
        above for run, above in inside if above.tag == "dl" and run.letters and not run.is_link
    }
    for run in runs:
        run.kept |= not lists.isdisjoint(run.path)


def _complete(runs: list[_Run]) -> None:
    """Add what belongs with the kept text: like paragraphs, headings, pictures, whole tables."""
    settings = {run.setting for run in runs if run.kept and run.setting[-1][0] in _PROSE}
    for run in runs:
        if not run.kept and run.letters and run.setting in settings:
            run.kept = not run.is_link
    for group, members in groupby(runs, lambda run: run.group):
        inside = list(members)
        size = sum(len(run.letters) for run in inside)
        if group and (
            group.tag == "pre" or 2 * sum(len(r.letters) * r.kept for r in inside) > size
        ):
            for run in inside:
                run.kept = True
    follows_kept = False
    for run in reversed(runs):
        if not run.letters or run.heading:
            run.kept |= follows_kept
        if run.letters:
            follows_kept = run.kept


def _pruned(skeleton: Element, runs: Iterator[_Run]) -> Element:
    children: list[Node] = []
    for child in skeleton.children:
        if isinstance(child, Element):
            children.append(_pruned(child, runs))
        elif (run := next(runs)).kept:
            children += run.nodes
    # An emptied block still parts its neighbours, but shows no field or picture of its own.
    is_leaf = not skeleton.children and skeleton.kind != "cell"
    return Element("div") if is_leaf else skeleton.with_children(children)
