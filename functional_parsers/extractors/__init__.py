"""Text to answer, one file for each kind."""
