"""Reading the lists that morok and tinygrad print. They are parsed, never evaluated."""
