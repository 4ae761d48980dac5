"""The expert's inner loops, compiled by numba.

None uses fastmath, so that a seed gives the same move on any processor.
"""
