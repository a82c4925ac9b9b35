"""Quick fixes, built only when asked for."""
