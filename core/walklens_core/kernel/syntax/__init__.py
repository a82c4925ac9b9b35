"""Reading the lines of a kernel page, and the lists that people paste into it."""
