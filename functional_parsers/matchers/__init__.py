"""An answer and a reference to a score."""
