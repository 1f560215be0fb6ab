"""One model of a page, and the ways to show it. Nothing here does I/O."""
