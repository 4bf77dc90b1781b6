"""Answers from a known set of names, read on the stages of `prose`."""
