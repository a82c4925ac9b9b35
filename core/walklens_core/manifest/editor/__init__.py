"""Answers for editors, `show` and `fmt`. `check` imports none of this."""
