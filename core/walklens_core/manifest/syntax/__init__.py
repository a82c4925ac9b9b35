"""The dialect: what a line says, and which lines count."""
