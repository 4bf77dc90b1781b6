"""A declared format, and all that follows from it. Start with `_parts.py` and `_format.py`."""
