"""The L3 graph."""
