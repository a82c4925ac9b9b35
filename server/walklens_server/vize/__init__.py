"""Runs the vize compiler on one component. Both the command line and the server use it."""
