"""The provenance page."""
