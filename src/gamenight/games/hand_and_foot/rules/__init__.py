"""The rules of Hand and Foot: pure, with no I/O, no clock and no random numbers of their own."""
