"""The third stage: from characters to lines, on a grid where there is one."""
