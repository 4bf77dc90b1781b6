"""Reasoning apart from the reply."""
