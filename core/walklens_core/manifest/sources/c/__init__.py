"""Reading constants and calls from C, with no compiler and in time linear in the text."""
