"""What every game's bots share, and the processes in which they think."""
