"""A turn and a row to a grade."""
