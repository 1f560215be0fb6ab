"""Which tables belong to an article. trafilatura drops many, or some of their cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from .model import Element, text_of
from .runs import Ancestors, Run, is_surrounding, shared_ancestors
from .tables import as_data

_APART_TAGS = frozenset({"nav", "aside", "dialog"})
_APART_ROLES = frozenset({"navigation", "complementary", "contentinfo", "banner", "dialog"})
_CAPTION_RUNS = 2


def keep_tables(runs: Sequence[Run]) -> list[int]:
    """Keep the article's tables whole, with their captions. Gives the indices of their runs."""
    text = [at for at, run in enumerate(runs) if run.kept and run.letters]
    if not text:
        return []
    article = _widened(shared_ancestors(runs[text[0]], runs[text[-1]]))
    held = _runs_by_block(runs)
    kept: list[int] = []
    for table, path in _tables(runs, held):
        inside = held[table]
        if table in article:  # It may only lay out the page.
            belongs = _has_columns(table)
        elif path[: len(article)] != article:
            belongs = False
        elif text[0] < inside[0] and inside[-1] < text[-1]:
            is_menu = any(map(_is_navigation, path[len(article) :]))
            belongs = not (is_menu or _is_teaser([runs[at] for at in inside]))
        else:
            belongs = _is_content(path[len(article) :], [runs[at] for at in inside])
        if belongs:
            kept += _with_caption(table, path[len(article) :], held, runs)
    for at in kept:
        runs[at].kept = True
    return kept


def tables_left_out(runs: Sequence[Run]) -> Iterator[str]:
    """The text of each table of data that is neither kept nor plainly part of the surroundings."""
    held = _runs_by_block(runs)
    article = next((run.path for run in runs if run.kept), ())
    for table, path in _tables(runs, held):
        inside = [runs[at] for at in held[table]]
        own = tuple(each for each in path if each is table or each not in article)
        is_lost = any(run.letters and not run.kept for run in inside)
        if is_lost and _has_columns(table) and _is_content(own, inside):
            yield text_of([table])


def _runs_by_block(runs: Sequence[Run]) -> dict[Element, list[int]]:
    """For the tables, and the blocks around them."""
    wanted = {each for run in runs if any(e.kind == "table" for e in run.path) for each in run.path}
    held = defaultdict(list)
    for at, run in enumerate(runs):
        for block in wanted.intersection(run.path):
            held[block].append(at)
    return dict(sorted(held.items(), key=lambda item: (item[1][0], -len(item[1]))))


def _tables(
    runs: Sequence[Run], held: dict[Element, list[int]]
) -> Iterator[tuple[Element, Ancestors]]:
    """Each table, with the blocks that lead down to it."""
    for block, inside in held.items():
        if block.kind == "table":
            path = runs[inside[0]].path
            yield block, path[: path.index(block) + 1]


def _widened(path: Ancestors) -> Ancestors:
    """Up to the nearest element that the page itself calls its article, if there is one."""
    for depth in range(len(path), 0, -1):
        if {path[depth - 1].tag, path[depth - 1].attributes.get("role")} & {"article", "main"}:
            return path[:depth]
    return path


def _has_columns(table: Element) -> bool:
    data = as_data(table, may_nest=True)
    return data is not None and data.has_header and len(data.rows) > 1


def _is_navigation(element: Element) -> bool:
    return element.tag == "nav" or element.attributes.get("role") == "navigation"


def _is_teaser(inside: Sequence[Run]) -> bool:
    """A box around one link, which publishers set between paragraphs."""
    texts = [run for run in inside if run.letters]
    return len(texts) == 1 and texts[0].is_link


def _is_content(path: Ancestors, inside: Sequence[Run]) -> bool:
    """Whether the table that ends this path has rows of data, and is no menu or sidebar."""
    data = as_data(path[-1], may_nest=True)
    return (
        data is not None
        and len(data.rows) > 1
        and not all(run.is_link for run in inside if run.letters)
        and not any(e.tag in _APART_TAGS or e.attributes.get("role") in _APART_ROLES for e in path)
        and not any(is_surrounding(each) for each in path[:-1] if each.tag != "figure")
    )


def _with_caption(
    table: Element, path: Ancestors, held: dict[Element, list[int]], runs: Sequence[Run]
) -> list[int]:
    """The runs of the outermost block that holds the table and little else."""
    own, wrapper = held[table], table
    for block in reversed(path[:-1]):
        others = (at for at in held[block] if runs[at].letters and not own[0] <= at <= own[-1])
        if next(islice(others, _CAPTION_RUNS, None), None) is not None:
            break
        wrapper = block
    return held[wrapper]
