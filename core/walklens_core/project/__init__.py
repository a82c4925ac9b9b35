"""The files around the one being analysed, reached through an interface."""
