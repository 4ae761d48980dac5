"""Every table and scorepad on every screen: contact sheets to look at, and a check of their layout."""
