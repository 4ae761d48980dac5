"""One folder for each game, which `engine.registry` finds by itself."""
