"""`see`: an image as text four ways, for a model that cannot look at it."""
