"""Accuracy on real completions, one module for each kind of answer."""
