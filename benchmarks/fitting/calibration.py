"""Draw how often `number` is right at each confidence.

python -m benchmarks.fitting.calibration FOLDER docs/calibration.svg
"""

import argparse
from bisect import bisect
from collections import defaultdict
from pathlib import Path
from statistics import mean

from .held_out import Reading, by_model
from .replies import for_numbers, is_labelled

EDGES = (0.7, 0.9, 0.97)
LOWEST, LEFT, TOP, SIDE = 0.4, 56, 16, 270  # the plot's lowest share, and its place in pixels


def points(readings: list[Reading]) -> list[tuple[float, float, int]]:
    """The mean confidence, the share as labelled and the number of answers in each band."""
    bands = defaultdict(list)
    for row, value, confidence in readings:
        if row.held_back and row.file in ("worked", "numbers") and value is not None:
            bands[bisect(EDGES, confidence)].append((confidence, is_labelled(value, row.label)))
    return [
        (mean(c for c, _ in band), mean(right for _, right in band), len(band))
        for _, band in sorted(bands.items())
    ]


def svg(marks: list[tuple[float, float, int]]) -> str:
    def x(share: float) -> float:
        return round(LEFT + SIDE * (max(share, LOWEST) - LOWEST) / (1 - LOWEST), 1)

    def y(share: float) -> float:
        return round(TOP + SIDE + LEFT - x(share), 1)

    def text(across: float, down: float, words: object, more: str = "") -> str:
        return f'<text x="{across}" y="{down}" {more}>{words}</text>'

    middle, bottom = 'text-anchor="middle"', TOP + SIDE
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in (0.4, 0.6, 0.8, 1.0):
        grid = f"M{x(tick)} {TOP}V{bottom}M{LEFT} {y(tick)}H{LEFT + SIDE}"
        parts.append(f'<path d="{grid}" stroke="#ddd"/>')
        parts.append(text(x(tick), bottom + 16, tick, middle))
        parts.append(text(LEFT - 6, y(tick) + 4, f"{tick:.0%}", 'text-anchor="end"'))
    parts.append(f'<path d="M{LEFT} {bottom}L{x(1)} {TOP}" stroke="#888" stroke-dasharray="4"/>')
    for confidence, right, count in marks:
        parts.append(f'<circle cx="{x(confidence)}" cy="{y(right)}" r="4" fill="#1f5fbf"/>')
        parts.append(text(x(confidence) + 8, y(right) + 12, f"{count:,}", 'fill="#1f5fbf"'))
    parts.append(text(LEFT + SIDE / 2, bottom + 36, "confidence", middle))
    parts.append(text(-TOP - SIDE / 2, 14, "as labelled", f'{middle} transform="rotate(-90)"'))
    size = f'width="{LEFT + SIDE + 50}" height="{bottom + 46}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([head, *parts, "</svg>\n"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the real completions")
    parser.add_argument("picture", type=Path)
    given = parser.parse_args()
    marks = points(by_model(for_numbers(given.folder)))
    given.picture.write_text(svg(marks), "utf-8")
    for confidence, right, count in marks:
        print(f"confidence {confidence:.3f}: {right:.1%} of {count:,} as labelled")
