"""Expressions worked out, and compared by value."""
