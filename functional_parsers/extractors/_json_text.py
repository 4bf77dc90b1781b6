"""The old home of the decoder."""

from ..text._json import decode_whole

__all__ = ["decode_whole"]
