"""The rules of Farkle: pure, with no I/O, no clock and no random numbers of their own."""
