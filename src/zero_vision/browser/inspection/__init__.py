"""Asking a tab what is wrong with it, and where things are. Only `console` serves every read."""
