"""The article of a page, without its surroundings.

trafilatura says which words are the article. The nodes that hold them are kept, so the text,
its structure and its visibility are still the document's own.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import groupby

from .article_tables import keep_tables, tables_left_out
from .model import Element, Node, clean, text_of
from .runs import WHOLE_TAGS, Run, is_surrounding, letters_of, shared_ancestors, split

_SHINGLE = 20
_CUSTOM_TAG = re.compile(r"[^a-z0-9]")
_PROSE = frozenset({"p", "li", "dd", "dt"})


def article_of(document: Element) -> tuple[Element, list[str]] | None:
    """The article, and the paragraphs and tables that were left out but may belong to it."""
    runs: list[Run] = []
    skeleton = split(document, runs, None, None, ())
    _choose(runs, _extract(document))
    if not any(run.kept for run in runs):
        return None
    return _pruned(skeleton, iter(runs)), [*_left_out(runs), *tables_left_out(runs)]


def _left_out(runs: list[Run]) -> list[str]:
    body = [run for run in runs if run.kept and not run.heading]
    around = shared_ancestors(body[0], body[-1]) if body else ()
    depth = len(around)
    return [
        text_of(run.nodes)
        for run in runs
        if not run.kept
        and len(run.letters) >= 2 * _SHINGLE
        and run.path[:depth] == around
        and run.path[-1].tag in _PROSE | WHOLE_TAGS
        and not any(map(is_surrounding, run.path[depth:]))
        and not run.is_link
    ]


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


def _choose(runs: list[Run], lines: list[str]) -> None:
    pieces = Counter(letters_of(piece) for line in lines for piece in {line, *line.split("|")})
    del pieces[""]
    article = letters_of("".join(lines))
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
    whole = keep_tables(runs)
    _complete(runs[min([first, *whole]) : max([last, *whole]) + 1])
    titles = [run for run in runs[: kept[0] + 1] if run.heading == 1 and run.letters]
    if titles := titles[-1:] or [run for run in runs[first:last] if run.heading == 1][:1]:
        titles[0].kept = True


def _complete_definitions(runs: list[Run], first: int, last: int) -> None:
    """A list of terms within the article is all part of it, unless it is only links."""
    inside = ((run, above) for run in runs[first : last + 1] for above in run.path)
    lists = {
        above for run, above in inside if above.tag == "dl" and run.letters and not run.is_link
    }
    for run in runs:
        run.kept |= not lists.isdisjoint(run.path)


def _complete(runs: list[Run]) -> None:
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


def _pruned(skeleton: Element, runs: Iterator[Run]) -> Element:
    children: list[Node] = []
    for child in skeleton.children:
        if isinstance(child, Element):
            children.append(_pruned(child, runs))
        elif (run := next(runs)).kept:
            children += run.nodes
    # An emptied block still parts its neighbours, but shows no field or picture of its own.
    is_leaf = not skeleton.children and skeleton.kind != "cell"
    return Element("div") if is_leaf else skeleton.with_children(children)
