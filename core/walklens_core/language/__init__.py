"""The small interface that a language implements: an `Analysis` and an `Editor`."""
