"""The limits of a kernel page, far above any real kernel. Going past one is an error."""

AXES = 100
OPTS = 1_000
SIZE = 2**63 - 1
ARGUMENT = 2**64 - 1
LINES = 50_000  # Not counting empty ones. A pretty-printed paste takes ten for an opt.
