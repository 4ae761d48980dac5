"""The family's rule sets, and the rulebook that is written from them."""
