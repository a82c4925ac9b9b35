"""Hovers, hints, completion, fixes and the picture of a kernel page."""
