"""A completion of any shape to text."""
