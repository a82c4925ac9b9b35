"""The script analysis page, `[vir]`."""
