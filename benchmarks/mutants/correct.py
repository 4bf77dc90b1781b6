"""Correct extractors of several formats, and the seams at which a bug can be put into one."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import functional_parsers as fp


class Form(NamedTuple):
    opener: str
    closer: str  # "" for an answer that runs to the end of its line

    def write(self, answer: Any) -> str:
        return f"{self.opener}{answer}{self.closer}"

    def answers(self, reply: str) -> list[str]:
        """Every whole answer in a reply that has no reasoning, in order."""
        pieces = reply.split(self.opener.strip())[1:]
        closer = self.closer.strip()
        if not closer:
            return [piece.partition("\n")[0].strip() for piece in pieces]
        return [piece.partition(closer)[0].strip() for piece in pieces if closer in piece]

    def read(self, text: str) -> str | None:
        return (self.answers(fp.strip_think(text) or "") or [None])[-1] or None


FORMS = [
    Form("<result>", "</result>"),
    Form("[[ ## answer ## ]]\n", "\n[[ ## completed ## ]]"),
    Form("<<<", ">>>"),
    Form("BEGIN OUTPUT\n", "\nEND OUTPUT"),
    Form("FINAL: ", ""),
]
# A bug takes a form, and gives a faulty extractor for it, or `None` where it would be no bug.
Bug = Callable[[Form], Callable[[str], Any] | None]


def of_the_value(change: Callable[[str], Any], needs_lines: bool = False) -> Bug:
    """A bug in what is done with an answer that was found rightly."""

    def bug(form: Form) -> Callable[[str], Any] | None:
        def read(text: str) -> Any:
            return (answer := form.read(text)) and change(answer)

        return None if needs_lines and not form.closer else read

    return bug


def narrowed(form: Form, pattern: str, kind: Callable[[str], Any]) -> Callable[[str], Any]:
    """A correct extractor that wants only one kind of answer."""

    def read(text: str) -> Any:
        answer = form.read(text) or ""
        return kind(answer) if re.fullmatch(pattern, answer) else None

    return read


def correct_ones(form: Form) -> list[Callable[[str], Any]]:
    kinds = [(r"-?[0-9]{1,50}", int), (r"[A-D]", str), (r"[a-z]+", str)]
    return [form.read, *(narrowed(form, *kind) for kind in kinds)]
