"""The `[s1]` page, which holds a template as a tree of tokens."""
