"""The measure `run`: the checked cycles of one kernel on one machine."""
