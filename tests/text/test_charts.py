from zero_vision.text.charts import Spot, chart_lines


def at(text, x, y, **colours):
    return Spot(str(text), x - 10, y - 6, x + 10, y + 6, **colours)


AXIS = [at(tick, 20, 200 - tick * 2) for tick in (0, 40, 80)]
YEARS = [at(2020 + index, 100 + 80 * index, 220) for index in range(3)]


def test_values_go_with_the_labels_below_them():
    values = [at(41, 100, 110), at(18, 260, 150)]
    assert chart_lines([*AXIS, *values, *YEARS, at("Sales", 180, 10)]) == [
        *("Sales", "2020: 41", "2021", "2022: 18", "[axis: 0, 40, 80]")
    ]


def test_lying_bars():
    labels = [at("Oak", 20, 30), at("Elm", 20, 70)]
    assert chart_lines([at(7, 90, 70), at(9, 130, 30), *labels]) == ["Oak: 9", "Elm: 7"]


def test_slices_go_with_the_legend_by_colour():
    slices = [at("70%", 90, 60, colour="red"), at("30%", 150, 130, colour="blue")]
    legend = [at("No", 300, 20, swatch="blue"), at("Yes", 300, 40, swatch="red")]
    assert chart_lines([*slices, *legend]) == ["No: 30%", "Yes: 70%"]


def test_axes_alone_pair_nothing():
    assert chart_lines([*AXIS, *YEARS]) is None
