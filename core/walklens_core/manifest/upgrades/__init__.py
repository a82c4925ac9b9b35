"""What happens when meshd replaces one version of a program with another."""
