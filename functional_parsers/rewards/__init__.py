"""An answer and a reference to a grade, and checks of a completion's format."""
