"""MathML, as nested lists of `[tag, attributes, *children]`, in a linear form and as LaTeX."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

MathML = Any

_TOKENS = frozenset({"mi", "mn", "mo", "mtext", "ms"})
_UNDRAWN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
# The signs of the scripts that follow the base.
_SCRIPTS = {
    **dict.fromkeys(("msub", "munder"), "_"),
    **dict.fromkeys(("msup", "mover"), "^"),
    **dict.fromkeys(("msubsup", "munderover"), "_^"),
}
_INVISIBLE = re.compile("[\u2061-\u2064\u200b]")
_SPACED = frozenset("=<>≤≥≠≈≡∼→←↔⇒⇔∈∉⊂⊆∪∩+−-±∓×⋅·÷")
_ATOM = re.compile(r"\d+(?:[.,]\d+)*|.|\([^()]*\)|\[[^\[\]]*\]")
# The command and the combining mark for what may be drawn over a letter.
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", ("hat", "\u0302")),
    **dict.fromkeys("¯‾ˉ―\u0304\u0305", ("overline", "\u0305")),
    **dict.fromkeys("→\u20d7", ("vec", "\u20d7")),
    **dict.fromkeys("~˜\u0303", ("tilde", "\u0303")),
    **dict.fromkeys("˙\u0307", ("dot", "\u0307")),
    **dict.fromkeys("¨\u0308", ("ddot", "\u0308")),
}
_COMMANDS = dict(
    pair.split(":")
    for pair in (
        "∑:sum ∏:prod ∫:int ∬:iint ∮:oint ∞:infty ∂:partial ∇:nabla ±:pm ∓:mp ×:times ÷:div "
        "⋅:cdot ·:cdot ≤:le ≥:ge ≠:ne ≈:approx ≡:equiv ∼:sim ∝:propto →:to ←:leftarrow "
        "↔:leftrightarrow ⇒:Rightarrow ⇔:Leftrightarrow ∈:in ∉:notin ⊂:subset ⊆:subseteq ∪:cup "
        "∩:cap ∅:emptyset ∀:forall ∃:exists ¬:neg ∧:wedge ∨:vee …:ldots ⋯:cdots ′:prime ∘:circ "
        "⟨:langle ⟩:rangle ℏ:hbar λ:lambda Λ:Lambda ϵ:epsilon ε:varepsilon ϕ:phi φ:varphi "
        "\\:backslash ~:sim ^:wedge"
    ).split()
)
_FUNCTIONS = frozenset("sin cos tan sinh cosh tanh log ln exp lim max min det gcd sup inf".split())
_VARIANTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal"}


def linear(formula: MathML) -> str:
    """Such as `(a + b)/2` and `x^2`."""
    return " ".join(_linear(formula).split())


def latex(formula: MathML) -> str:
    return re.sub(r"(\\[A-Za-z]+) (?=[^A-Za-z])", r"\1", " ".join(_latex(formula).split()))


def _parts(node: MathML) -> list[MathML]:
    parts = (["mtext", {}, part.strip()] if isinstance(part, str) else part for part in node[2:])
    return [part for part in parts if part[0] not in _UNDRAWN and part[2:] != [""]]


def _letters(node: MathML) -> str:
    if isinstance(node, str):
        return _INVISIBLE.sub("", node)
    return "".join(map(_letters, node[2:]))


def _has_no_rule(fraction: MathML) -> bool:
    return bool(re.fullmatch(r"0(\.0*)?[a-z]*", fraction[1].get("linethickness") or ""))


def _accent(tag: str, parts: list[MathML]) -> tuple[str, str] | None:
    return _ACCENTS.get(_letters(parts[1]).strip()) if tag == "mover" and len(parts) == 2 else None


def _fenced(node: MathML, texts: list[str], sign: Callable[[str], str]) -> str:
    opening, closing = node[1].get("open", "("), node[1].get("close", ")")
    separator: str = node[1].get("separators", ",")[:1]
    return sign(opening) + separator.join(texts) + sign(closing)


def _linear(node: MathML) -> str:
    tag, parts = node[0], _parts(node)
    if tag in _TOKENS:
        return _letters(node) if tag == "mtext" else _letters(node).strip()
    texts = [_linear(part) for part in parts]
    if tag == "mfrac" and len(texts) == 2:
        return (" choose " if _has_no_rule(node) else "/").join(map(_grouped, texts))
    if accent := _accent(tag, parts):
        return texts[0] + accent[1] if len(texts[0]) == 1 else f"{accent[0]}({texts[0]})"
    if tag in _SCRIPTS and len(texts) == len(_SCRIPTS[tag]) + 1:
        base = _grouped(texts[0]) if re.search("[/^]", texts[0]) else texts[0]
        scripts = zip(_SCRIPTS[tag], texts[1:], strict=True)
        return base + "".join(sign + _grouped(t) if t.strip("′″") else t for sign, t in scripts)
    if tag == "mroot" and len(texts) == 2:
        return f"{_grouped(texts[0])}^(1/{_grouped(texts[1])})"
    if tag == "mfenced":
        return _fenced(node, texts, str)
    if tag in ("mtable", "mtr", "mlabeledtr"):
        return ("; " if tag == "mtable" else ", ").join(filter(None, map(str.strip, texts)))
    if tag == "mmultiscripts":
        return _with_many_scripts(node, _linear, _grouped)
    row = _row(parts, texts)
    return f"√{_grouped(row)}" if tag == "msqrt" else row or " " * (tag == "mspace")


def _row(parts: list[MathML], texts: list[str]) -> str:
    """Neighbours are parted wherever they would read as one number, name or script."""
    pieces: list[str] = []
    drawn = [(part, text) for part, text in zip(parts, texts, strict=True) if text]
    is_open = False  # The last piece would swallow a letter or digit that came next.
    for index, (part, text) in enumerate(drawn):
        last = pieces[-1][-1] if pieces else ""
        following = drawn[index + 1][1] if index + 1 < len(drawn) else ""
        is_compound = part[0] not in _TOKENS and bool(re.search("[/^_√]", text))
        is_name = part[0] != "mn" and len(text) > 1 and text.isalpha()
        if "/" in text and is_compound and re.match(r"[\w(√]", following):
            text, is_compound = f"({text})", False
        if text in _SPACED and last not in "([{ ":
            text = f" {text} "
        elif text == ",":
            text = "," if last.isdigit() and following[:1].isdigit() else ", "
        elif (is_open and re.match(r"[\w√∫∑]", text)) or (
            last.isalnum() and (is_name or (text[0].isdigit() and is_compound))
        ):
            text = f" {text}"
        pieces.append(text)
        is_open = is_compound or is_name
    return "".join(pieces)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def _with_many_scripts(
    node: MathML, write: Callable[[MathML], str], group: Callable[[str], str]
) -> str:
    """The scripts come in pairs, lower and upper. Those after <mprescripts> lead the base."""
    base, *scripts = [part for part in node[2:] if not isinstance(part, str)] or [["mrow", {}]]
    sides, side, count = ["", ""], 1, 0
    for script in scripts:
        if script[0] == "mprescripts":
            side, count = 0, 0
            continue
        if text := write(script):
            sides[side] += "_^"[count % 2] + group(text)
        count += 1
    return f"{sides[0]} {write(base)}{sides[1]}".strip()


def _latex(node: MathML) -> str:
    tag, parts = node[0], _parts(node)
    if tag in _TOKENS:
        return _latex_token(node)
    texts = [_latex(part) for part in parts]
    if tag == "mfrac" and len(texts) == 2:
        top, bottom = texts
        return rf"{{{top}\atop {bottom}}}" if _has_no_rule(node) else rf"\frac{{{top}}}{{{bottom}}}"
    if accent := _accent(tag, parts):
        return f"\\{accent[0]}{{{texts[0]}}}"
    if tag in _SCRIPTS and len(texts) == len(_SCRIPTS[tag]) + 1:
        base = texts[0] if parts[0][0] in _TOKENS and texts[0] else _braced(texts[0])
        return base + "".join(map(str.__add__, _SCRIPTS[tag], map(_braced, texts[1:])))
    if tag == "mroot" and len(texts) == 2:
        return rf"\sqrt[{texts[1]}]{{{texts[0]}}}"
    if tag == "mfenced":
        return _fenced(node, texts, _symbols)
    if tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(texts) + r"\end{matrix}"
    if tag == "mmultiscripts":
        return "{}" + _with_many_scripts(node, _latex, _braced)
    row = (" & " if tag in ("mtr", "mlabeledtr") else "").join(texts)
    return rf"\sqrt{{{row}}}" if tag == "msqrt" else row


def _braced(text: str) -> str:
    return f"{{{text}}}"


def _latex_token(node: MathML) -> str:
    text = _letters(node)
    if node[0] in ("mtext", "ms"):
        return r"\text" + _braced(re.sub(r"[#$%&_{}]", r"\\\g<0>", text.replace("\\", "∖")))
    text = text.strip()
    if text in _FUNCTIONS:
        return f"\\{text} "
    variant = _VARIANTS.get(node[1].get("mathvariant"))
    if variant or (len(text) > 1 and text.isalpha()):
        return f"\\{variant or 'mathrm'}{{{_symbols(text)}}}"
    return _symbols(text)


def _symbols(text: str) -> str:
    return "".join(map(_symbol, text))


def _symbol(character: str) -> str:
    if character in _COMMANDS:
        return f"\\{_COMMANDS[character]} "
    name = unicodedata.name(character, "")
    if (letter := re.fullmatch(r"GREEK SMALL LETTER (?!OMICRON)(\w+)", name)) is not None:
        return f"\\{letter[1].lower()} "
    if character in "ΓΔΘΞΠΣΥΦΨΩ":
        return f"\\{name.split()[-1].title()} "
    return f"\\{character}" if character in "#$%&_{}" else character.replace("−", "-")
