"""Applying opts to axes. Nothing here knows about lines or pages."""
