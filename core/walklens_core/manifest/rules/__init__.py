"""Every manifest rule, declared once with its reason and its examples."""
