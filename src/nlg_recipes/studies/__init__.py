"""The papers' studies: grids of runs, reported as tables and plots."""
