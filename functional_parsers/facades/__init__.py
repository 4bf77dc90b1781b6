"""Mutable classes that run code written for `verifiers` 0.3.1."""
