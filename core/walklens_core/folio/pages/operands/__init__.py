"""The values page."""
