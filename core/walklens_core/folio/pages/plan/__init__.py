"""The fusion plan: which walk each pass of a pipeline runs in."""
