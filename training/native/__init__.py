"""Screens that FreeType draws as they are needed, so that none is seen twice.

They have less clutter than Chromium's, but more ways to turn a letter into pixels.
"""
