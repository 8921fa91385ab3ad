"""Works, and the words that they are counted in."""
