"""The stated limits, set well above real use. Input past one is refused with a finding."""

FILE_BYTES = 64 * 2**20
LINE_CHARACTERS = 1_000_000
NESTING_DEPTH = 2_000
FINDINGS_PER_FILE = 1_000
FILES_PER_SCAN = 100_000
SETTINGS_BYTES = 2**20
PATTERN_WILDCARDS = 4  # Each multiplies the time that a path pattern can take to fail.
PATTERN_CHARACTERS = 4_096
