"""Paying for a format, in whole or in part."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from attrs import field

from ..core._checks import flag
from ..core._found import NoAnswer
from ..core._record import Record, record, spell_call
from ..extractors._fitting import Misfit
from ..rewards._formats import FormGrader, Verdict
from ..turns._turn import Turn
from ._finder import Finder
from ._outlines import Outline, credit, outlines_of
from ._reading import Scanner
from ._values import value_of


@record
class FormatReward(Record, FormGrader):
    format: Any  # the `Format` that built this
    partial: bool = field(default=False, validator=flag)
    _outlines: tuple[Outline, ...] = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_outlines", outlines_of(self.format._whole))

    def _maker(self) -> Callable[..., Any]:
        reward: Callable[..., Any] = type(self.format).reward
        return reward

    def __repr__(self) -> str:
        return spell_call(f"{self.format._before_a_dot()}.reward", (), self._arguments()[1])

    @property
    def __name__(self) -> str:
        return "format"

    def _turns_of(self, completion: Any, row: Mapping[str, Any]) -> tuple[Turn, ...]:
        turns: tuple[Turn, ...] = self.format._finder.turns.all(completion, row)
        return turns

    def _of_a_turn(self, turn: Turn) -> Verdict:
        finder: Finder = self.format._entire._finder
        if isinstance(read := finder.turns.whole_text(turn), NoAnswer):
            return 0.0, read.reason
        (text, shift), scanner = read, Scanner(finder.machine, read[0], whole=True)
        try:
            if match := scanner.match(0):
                value_of(finder.whole, match, text)
                return 1.0, None
            flaw = scanner.reason()
        except Misfit as misfit:
            flaw = NoAnswer(str(misfit))
        at = -1 if shift is None or not flaw.span else flaw.span[0] + shift
        share = max(credit(outline, scanner) for outline in self._outlines) if self.partial else 0
        return share, f"{flaw.reason} (at character {at + 1:,})" if at >= 0 else flaw.reason
