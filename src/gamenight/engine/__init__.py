"""What every game is made of, and the contracts that it fills. It has no I/O, clock or random numbers."""
