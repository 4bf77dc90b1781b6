"""A completion of any shape to a `Turn`."""
