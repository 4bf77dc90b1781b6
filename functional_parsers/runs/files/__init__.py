"""Files as people and tools save them, to rows; and rows back to files."""
