"""The expert's inner loops, compiled by numba. Importing anything in here loads numba."""
