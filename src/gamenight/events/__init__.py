"""Events such as a reunion: who has come, the draw of each round, and standings across games."""
