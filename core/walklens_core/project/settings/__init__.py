"""`walklens.toml`, `[tool.walklens]` and the same object from an editor."""
