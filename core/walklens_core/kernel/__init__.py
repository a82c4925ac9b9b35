"""Kernel schedules: the `[kernel-folio]` page, replayed as morok-schedule 0.1.0-alpha.2 would."""
