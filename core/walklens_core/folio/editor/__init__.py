"""Editor answers that every page gets from its declaration."""
