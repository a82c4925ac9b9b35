"""One compile of one Vue component as a whole. It reads pages, so it stands above them."""
