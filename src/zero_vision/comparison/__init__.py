"""What changed from one picture to another. No I/O.

The text, boxes and figures of each picture are paired with those of the other, and the pixels
have the last word: what looks the same is the same, however it was read, and a difference that no
pair explains is given as an area.
"""
