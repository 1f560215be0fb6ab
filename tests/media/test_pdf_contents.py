"""Tables of contents."""

from pdfs import pdf, text

from zero_vision import read_image

DOT, FIGURE = 2.78, 5.56  # In Helvetica of 10 points.


def entry(title, page, y, dots=60):
    left = 400 - FIGURE * len(page)
    words = text(title, 72, y, size=10) + text("." * dots, left - DOT * dots, y, size=10) * bool(
        dots
    )
    return words + text(page, left, y, size=10)


def ends_in(content):
    lines = read_image(pdf(content)).text.splitlines()
    return [(line.split(".")[0].split("\t")[0].strip(), line.split("\t")[-1]) for line in lines]


def test_a_page_number_is_set_apart_from_its_dots():
    entries = [("Aims", "3"), ("Budget 2024", "17"), ("Index", "120")]
    content = "".join(entry(*own, 700 - 14 * at) for at, own in enumerate(entries))
    assert ends_in(content) == entries


def test_so_is_one_whose_title_leaves_no_room_for_dots():
    long = text("Plan for 2024", 328, 672, size=10) + text("14", 400 - 2 * FIGURE, 672, size=10)
    content = entry("Aims", "3", 700) + entry("Costs", "9", 686) + long
    assert ends_in(content)[-1] == ("Plan for 2024", "14")


def test_a_figure_after_an_ellipsis_is_no_page_number():
    content = text("Count 1, 2, 3....10") + text("and then on....20", y=686)
    assert "\t" not in read_image(pdf(content)).text
