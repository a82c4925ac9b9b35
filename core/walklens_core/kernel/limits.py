"""The limits of a kernel page and of a log, far above any real kernel."""

# On a page. Going past one is an error.
AXES = 100
OPTS = 1_000
SIZE = 2**63 - 1
ARGUMENT = 2**64 - 1
LINES = 50_000  # Not counting empty ones. A pretty-printed paste takes ten for an opt.

# In a log. Past the first two, a kernel is still listed, with the reason.
LOGGED_OPTS = 32
LOGGED_AXES = 32
CANDIDATE_STARTS = 128  # Kept at each step of undoing a list, the likeliest first.
CANDIDATE_REPLAYS = 256
TABLE_ROWS = 2_000
