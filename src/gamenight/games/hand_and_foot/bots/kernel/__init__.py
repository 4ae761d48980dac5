"""The expert's position, value network and turn search, compiled by numba."""
