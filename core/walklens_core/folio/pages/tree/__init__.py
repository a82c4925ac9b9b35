"""The L2 op tree."""
