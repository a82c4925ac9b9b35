"""The language server: pygls, our own document store, and conversion to the protocol."""
