"""Child processes, time limits and HTTP."""
