"""insta snapshots that hold pages, as vize's own tests keep them."""
