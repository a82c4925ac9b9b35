"""Trees of runs, as a build writes them: summed up, and compared with one another."""
