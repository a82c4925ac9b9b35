"""Programs that share a parent folder, and the rules that hold between them."""
