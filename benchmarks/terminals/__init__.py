"""Real programs in real terminals: capturing their screens, and scoring readers on them."""
