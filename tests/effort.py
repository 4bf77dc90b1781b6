"""How many random cases a test draws."""

from hypothesis import settings

QUICK_EXAMPLES = 15
THOROUGH_EXAMPLES = 100


def drawn(thoroughly):
    """That many under `--hypothesis-profile thorough`, and a fifth of them by default."""
    if settings().max_examples >= THOROUGH_EXAMPLES:
        return thoroughly
    return thoroughly // 5
