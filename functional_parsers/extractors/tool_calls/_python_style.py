"""The old home of the decoder."""

from ...text._json import decode_literal

__all__ = ["decode_literal"]
