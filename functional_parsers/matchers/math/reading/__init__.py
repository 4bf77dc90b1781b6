"""Text to a typed value."""
