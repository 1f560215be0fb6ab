"""The network that tells a checkbox, a radio button or a switch from an icon, and its data."""
