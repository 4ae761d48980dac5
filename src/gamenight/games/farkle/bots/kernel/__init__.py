"""The solver's inner loop, compiled by numba."""
