"""The first stage: where lines of text and controls are."""
