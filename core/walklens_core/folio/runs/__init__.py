"""A dump folder as one thing: its dumps, the JSON beside them, and the source they came from."""
