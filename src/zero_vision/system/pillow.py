"""A setting for the processes that are ours. The library leaves a caller's filters alone."""

import warnings


def ignore_size_warning() -> None:
    """Pillow warns a little below our own limit on pixels. Matching the text spares its import."""
    warnings.filterwarnings("ignore", r"Image size \(\d+ pixels\) exceeds", RuntimeWarning)
