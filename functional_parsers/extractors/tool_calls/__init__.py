"""Tool calls, from a message's own field or from its text."""
