"""What the bots of every game share."""
