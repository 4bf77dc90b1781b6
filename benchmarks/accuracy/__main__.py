"""Accuracy beside the peers: python -m benchmarks.accuracy FOLDER [PART ...]"""

import argparse
import logging
import pkgutil
from importlib import import_module
from pathlib import Path

PARTS = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name[0] != "_"]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path, help="the real completions")
    arguments.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    given = arguments.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        arguments.error(f"there is no part {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    logging.disable(logging.WARNING)
    for part in given.parts or PARTS:
        import_module(f".{part}", __package__).report(given.folder)


if __name__ == "__main__":
    main()
