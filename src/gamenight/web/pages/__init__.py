"""Routes that answer with a page. None imports another, and their order does not matter."""
