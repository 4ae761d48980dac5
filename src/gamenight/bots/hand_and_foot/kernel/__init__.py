"""The expert's compiled core: a position in numbers, the network that values it, and the search of a turn."""
