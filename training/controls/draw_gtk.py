"""Saves GTK's controls in the current theme as PREFIX-*.png. Debian's own Python runs it."""

import sys
from itertools import product

import cairo
import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

_ZOOMS = (1, 2)


def _control(kind: str, is_on: bool) -> Gtk.Widget:
    if kind == "radio":
        first = Gtk.RadioButton()  # One of a group is always on.
        return first if is_on else Gtk.RadioButton(group=first)
    return Gtk.Switch(active=is_on) if kind == "switch" else Gtk.CheckButton(active=is_on)


def main(prefix: str) -> None:
    Gtk.Settings.get_default().props.gtk_enable_animations = False
    for kind, is_on, state in product(
        ("checkbox", "radio", "switch"), (True, False), ("enabled", "disabled")
    ):
        window, control = Gtk.OffscreenWindow(), _control(kind, is_on)
        control.set_sensitive(state == "enabled")
        window.add(control)
        window.show_all()
        while Gtk.events_pending():
            Gtk.main_iteration()
        for zoom in _ZOOMS:
            surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 120 * zoom, 60 * zoom)
            surface.set_device_scale(zoom, zoom)
            control.draw(cairo.Context(surface))
            surface.write_to_png(f"{prefix}-{kind}-{state}-{zoom}-{('off', 'on')[is_on]}.png")


if __name__ == "__main__":
    main(sys.argv[1])
