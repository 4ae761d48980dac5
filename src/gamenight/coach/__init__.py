"""Reviews of finished games, each person's mistakes, and strategy cards."""
