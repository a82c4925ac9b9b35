"""Facts about expressions."""
