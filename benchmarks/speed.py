"""Our speed beside the peers' own code, in one run: python -m benchmarks.speed [FOLDER]"""

import argparse
import re
from itertools import chain
from pathlib import Path

from . import facades, formats, grading, pipelines, readers
from .timing import duration, print_table, read_rows


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", nargs="?", type=Path, help="the real completions")
    folder = arguments.parse_args().folder
    tagged = [row["completion"] for row in read_rows(folder, "tagged")] if folder else []
    # `verifiers` pays in full for an empty tag and we don't, so there the two do different work.
    tagged = [one for one in tagged if not re.search(r"<(\w+)>\s*</\1>", one[-1]["content"])]
    # Grading goes first, so that its first pass finds math-verify cold.
    real = chain(grading.measures(folder), readers.number_measures(folder)) if folder else ()
    measures = chain(
        real,
        readers.json_measures(),
        facades.measures(tagged),
        pipelines.measures(),
        formats.measures(),
    )
    print_table(
        ["Work", "Peer", "Ours", "Peer's", "Times as fast", "Aim"],
        (
            (work, peer, duration(ours), duration(theirs), f"{theirs / ours:.3g}", target)
            for work, peer, ours, theirs, target in measures
        ),
    )


if __name__ == "__main__":
    main()
