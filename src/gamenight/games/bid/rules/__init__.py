"""The rules of Bid: pure, with no I/O, no clock and no random numbers of their own."""
