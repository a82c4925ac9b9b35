"""mesh's `program.toml`: its dialect, its rules, its catalog and what an editor can say of it."""

MANIFEST_NAME = "program.toml"
