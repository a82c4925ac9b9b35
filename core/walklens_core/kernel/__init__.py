"""Kernel schedules of morok, svod and tinygrad: the `[kernel-folio]` page, and logs."""
