"""The first paper's studies: grids of runs, each reported as a table and a plot."""
