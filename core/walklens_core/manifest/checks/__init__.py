"""The checks that involve several keys of one manifest."""
