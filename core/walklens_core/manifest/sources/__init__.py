"""A manifest against its C source, its package, its parent and its previous version."""
