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


def test_entries_of_several_levels_keep_their_numbers_and_dots():
    """As LaTeX sets them: there is room after a section's number, and on both sides of the dots."""
    entries = [("1.1", "Aims", "3"), ("1.1.1", "Why", "4"), ("1.1.2", "For whom and when", "5")]
    entries += [("1.2", "Costs", "7"), ("1.2.1", "Rope", "8"), ("1.2.2", "Oil", "9")]
    content = ""
    for at, (number, title, page) in enumerate(entries):
        x, y, start = 20 + 14 * len(number), 700 - 14 * at, 230 if " " in title else 160
        content += text(number, x, y, size=10) + text(title, x + 34, y, size=10)
        content += text(" ".join("." * ((380 - start) // 6)), start + 9, y, size=10)
        content += text(page, 400, y, size=10)
    lines = read_image(pdf(content)).text.splitlines()
    assert [(line.split(" .")[0], *line.split("\t")[1:]) for line in lines] == [
        (f"{number} {title}", page) for number, title, page in entries
    ]
