"""Games in progress: seats, the one path that every move takes, bots' turns and who is listening."""
