"""Pictures as plain data, and the two ways to draw them: SVG and text."""
