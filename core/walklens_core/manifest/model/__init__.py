"""What a manifest says: its keys, their values and what follows from them."""
