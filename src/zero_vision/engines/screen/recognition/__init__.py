"""The second stage: which characters each line holds."""
