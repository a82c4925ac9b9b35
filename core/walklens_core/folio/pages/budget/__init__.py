"""The budget page, which holds what the pass manager counted."""
