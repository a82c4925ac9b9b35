"""The remarks pages: what passes decided, for one file or as a baseline of many."""
