import pytest

from zero_vision.document.markup import Markup
from zero_vision.document.model import build
from zero_vision.document.prose import render

X, TWO, SUM = "<mi>x</mi>", "<mn>2</mn>", "<mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow>"


def written(mathml, *, as_markdown):
    return render(build(Markup(mathml, "").events()), as_markdown=as_markdown).text


@pytest.mark.parametrize(
    ("mathml", "linear", "latex"),
    [
        (f"<mfrac>{SUM}{TWO}</mfrac>{X}", "((a + b)/2)x", r"\frac{a+b}{2}x"),
        (f"{TWO}<mfrac><mn>1</mn>{TWO}</mfrac>", "2 1/2", r"2\frac{1}{2}"),
        (f"<msup>{X}{TWO}</msup><mn>3</mn>", "x^2 3", "x^{2}3"),
        (f"<msubsup>{X}<mi>i</mi>{SUM}</msubsup>", "x_i^(a + b)", "x_{i}^{a+b}"),
        (f"<msqrt>{SUM}</msqrt>", "√(a + b)", r"\sqrt{a+b}"),
        ("<mi>sin</mi><mo>&af;</mo><mi>α</mi>", "sin α", r"\sin\alpha"),
        (
            f"<mtable>{f'<mtr><mtd>{X}</mtd><mtd>{TWO}</mtd></mtr>' * 2}</mtable>",
            "x, 2; x, 2",
            None,
        ),
        (f"<mfrac>{X}</mfrac>", "x", "x"),
    ],
)
def test_a_formula_is_unambiguous(mathml, linear, latex):
    assert written(f"<math>{mathml}</math>", as_markdown=False) == linear
    if latex:
        assert written(f"<math>{mathml}</math>", as_markdown=True) == f"${latex}$"


def test_a_pages_latex_forms_no_link_or_tag():
    formula = f"<math alttext='$ [a](b) <img>'>{X}</math>"
    assert written(formula, as_markdown=True) == r"$\$ [a] (b) < img>$"
