"""All that is known of another game: who wins, and when it ends."""
