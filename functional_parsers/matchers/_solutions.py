"""The result that a worked solution comes to, where a dataset has that as its reference."""

from ..extractors._boxed import Boxed

_every_box = Boxed(pick="all")


def result_of(solution: str) -> str:
    r"""What follows a reference's `####`, or its boxes, or else all of it; stripped.

    >>> result_of("3 + 4 = 7\n#### 7"), result_of(r"So $\boxed{3}$ or $\boxed{7}$.")
    ('7', '3, 7')
    """
    solution = solution.strip(" \r\n")  # A tab or a form feed may begin a damaged command.
    if "####" in solution and (result := _after_the_hashes(solution)):
        return result
    before, box, _ = solution.partition("\\boxed")
    if box and before.count("{") <= before.count("}"):  # and so no part of a formula
        return ", ".join(dict.fromkeys(_every_box(solution) or [solution]))
    return solution


def _after_the_hashes(solution: str) -> str | None:
    """What follows GSM8K's mark, unless that is a wall of a maze, or a heading above some text."""
    working, _, result = solution.rpartition("####")
    lines = solution.splitlines()
    is_a_grid = len(lines) > 2 and len({*map(len, lines)}) == 1
    is_a_result = "\n" not in result.strip() and any(map(str.isalnum, result))
    return result.strip() if is_a_result and not is_a_grid and working[-1:] != "#" else None
