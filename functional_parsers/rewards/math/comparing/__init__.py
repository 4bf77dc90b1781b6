"""Typed values compared."""
