"""A step of your own, with spans and reasons, in a reward: python examples/own_step.py"""

import re
from collections.abc import Iterator

import functional_parsers as fp

MOVE = re.compile(r"\b([a-h][1-8])([a-h][1-8])\b")


@fp.step
class Move(fp.Extractor[str]):
    """A chess move in coordinates, such as e2e4, from one of the squares in `pieces`."""

    pieces: tuple[str, ...] = ()

    def find(self, text: str) -> Iterator[fp.Found[str] | fp.NoAnswer]:
        for move in MOVE.finditer(text):
            if not self.pieces or move[1] in self.pieces:
                yield fp.Found(move[0], span=move.span(), rule="a move in coordinates")
            else:
                yield fp.NoAnswer(f"there is no piece on {move[1]}")
        yield fp.NoAnswer("there is no move")


if __name__ == "__main__":
    # With pick="only", a reply that names several moves is paid for none of them.
    reward = fp.Reward(Move(pick="only"), from_row="pieces")
    for completion in [
        "<think>Perhaps d2d4.</think>I play e2e4.",
        "I play e2e4, or else d2d4.",
        "I play h5h6.",
    ]:
        print(reward.grade(completion, "e2e4", pieces=["d2", "e2"]))
    print(reward.explain("<think>Perhaps d2d4.</think>I play e2e4.", pieces=["d2", "e2"]))
    assert fp.load(repr(reward), names={"Move": Move}) == reward
