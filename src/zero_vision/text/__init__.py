"""Lines, the character grid, Markdown syntax and making text safe. No I/O."""
