"""Answers that no marker sets apart. `_rules.ruling` shows the way through."""
