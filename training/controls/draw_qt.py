"""Saves Qt's controls in one style as PREFIX-*.png. Debian's own Python runs it."""

import sys
from itertools import product

from PyQt5.QtCore import Qt
from PyQt5.QtGui import QColor, QPalette, QPixmap
from PyQt5.QtWidgets import QApplication, QCheckBox, QRadioButton, QWidget

_ZOOMS = (1, 2)


def main(prefix: str, style: str, shade: str) -> None:
    application = QApplication([])
    application.setStyle(style)
    palette = QPalette(QColor("#383c40" if shade == "dark" else "#eeeeee"))
    palette.setColor(QPalette.Highlight, QColor("#3d9ee0"))
    application.setPalette(palette)
    kinds = {"checkbox": QCheckBox, "radio": QRadioButton}
    for kind, is_on, state, zoom in product(kinds, (True, False), ("enabled", "disabled"), _ZOOMS):
        window = QWidget()  # A control that is its own window may be given a background.
        control = kinds[kind](window, checked=is_on, enabled=state == "enabled")
        control.resize(40, 40)
        picture = QPixmap(40 * zoom, 40 * zoom)
        picture.setDevicePixelRatio(zoom)
        picture.fill(Qt.transparent)
        control.render(picture, flags=control.DrawChildren)
        picture.save(f"{prefix}-{kind}-{state}-{zoom}-{('off', 'on')[is_on]}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
