"""Fit the tables of weights from the folder of real completions, and write them."""

import argparse
from pathlib import Path

from functional_parsers import prose

from .replies import for_choices, for_expressions, for_labels, for_numbers
from .softmax import fit, lessons

MATHVISTA = "MathVista (Lu et al., CC BY-SA 4.0)"
WORKED = f"{MATHVISTA}, ZeroEval (Lin et al., Apache-2.0), reasoning-gym-eval (Apache-2.0)"
UNBOXED = "MiP-Overthinking (Fan et al., MIT)"
JUDGES = "GAOKAO-Bench (Zhang et al., Apache-2.0), Vicuna's reviews (Chiang et al., Apache-2.0)"
TABLES = {
    "number": (for_numbers, f"{WORKED}, {UNBOXED}"),
    "choice": (for_choices, MATHVISTA),
    "label": (for_labels, f"{WORKED}, {JUDGES}"),
    "expression": (for_expressions, f"{WORKED}, {UNBOXED}"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    given = parser.parse_args()
    for name in given.tables or TABLES:
        rows, credit = TABLES[name]
        fitted = fit(lessons(rows(given.folder)))
        notes = [
            "# Written by python -m benchmarks.fitting FOLDER, from replies in\n",
            f"# {credit} and our model-labelled examples.\n",
        ]
        path = Path(prose.__file__).parent / "weights" / f"{name}.tsv"
        lines = [f"{feature}\t{weight}\n" for feature, weight in fitted.items()]
        path.write_text("".join(notes + lines), "utf-8", newline="\n")
        print(f"{path.name}: {len(fitted):,} features, {path.stat().st_size / 1000:.0f} kB")
