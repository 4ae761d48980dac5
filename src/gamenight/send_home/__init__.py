"""What passes between the pocket edition and the home computer. Both run this same code."""
