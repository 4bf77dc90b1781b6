"""One self-contained page of outcomes and rows."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import jinja2

from ...core._combinators import all_steps
from ...core._explain import explain
from ...core._rendering import around, shortened
from ...messages._text import reply_text
from ...rewards._matcher import as_text
from ...runs.files._output import written_whole
from ...runs.files._samples import Sample
from ...think._split import SplitThink
from ...think._strip import StripThink
from .._grader import STATUSES, Grader, Outcome
from .._terminal import accuracy_text

# Of each status, the page keeps an even sample of this many rows, and of each row this much text.
_ROWS_OF_EACH_STATUS = 1000
_CONTEXT = 2000
_HERE = Path(__file__).parent


class Page:
    def __init__(self, grader: Grader) -> None:
        self._grader = grader
        self._kept: defaultdict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
        self._seen: Counter[str] = Counter()
        self._random = Random(0)
        strip = next(
            (s for s in all_steps(grader.reward._answer_of) if isinstance(s, StripThink)),
            StripThink(),
        )
        self._split = SplitThink(prefilled=strip.prefilled, dialect=strip.dialect)

    def add(self, samples: list[Sample], outcomes: list[Outcome]) -> None:
        for sample, outcome in zip(samples, outcomes, strict=True):
            kept = self._kept[outcome[0]]
            self._seen[outcome[0]] += 1
            is_full = len(kept) == _ROWS_OF_EACH_STATUS
            place = self._random.randrange(self._seen[outcome[0]]) if is_full else len(kept)
            if place < _ROWS_OF_EACH_STATUS:
                kept[place : place + 1] = [(self._seen.total(), self._row(sample, outcome))]

    def _row(self, sample: Sample, outcome: Outcome) -> dict[str, Any]:
        status, answer, reason, graded = outcome
        reasoning, pieces, rule = "", ("", "", ""), None
        with suppress(Exception):  # The row's status and reason already say what a step raised.
            split, text = self._split(sample.completion), reply_text(sample.completion) or ""
            reasoning, reply = (split.reasoning, split.reply) if split else ("", "")
            pieces = shortened(reply, 2 * _CONTEXT), "", ""
            trace = explain(self._grader.reward_for(sample.options)._answer_of, sample.completion)
            if trace.span and trace.text == text:
                start = min(max(text.rfind(reply), 0), trace.span[0])
                before, marked, after = around(
                    text[start:], (trace.span[0] - start, trace.span[1] - start), _CONTEXT
                )
                pieces, rule = (before, shortened(marked, _CONTEXT), after), trace.rule
        return {
            "where": sample.where,
            "status": status,
            "answer": None if answer is None else shortened(as_text(answer), 200),
            "reference": shortened(as_text(sample.reference), 200) if graded else None,
            "group": None if sample.group is None else shortened(as_text(sample.group), 60),
            "note": shortened(reason or rule or "", 300),
            "reasoning": shortened(reasoning, 2 * _CONTEXT),
            "reply": pieces,
        }

    def write(
        self, path: Path, summary: dict[str, Any], heading: Sequence[str], by: str | None
    ) -> None:
        script = (_HERE / "page.js").read_text("utf-8")
        templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE), autoescape=True, undefined=jinja2.StrictUndefined
        )
        templates.filters["accuracy"] = accuracy_text
        page = templates.get_template("page.html").render(
            summary=summary,
            heading=heading,
            by=by,
            statuses=[status for status in STATUSES if summary[status]],
            rows=[row for _, row in sorted(row for kept in self._kept.values() for row in kept)],
            of_each_status=_ROWS_OF_EACH_STATUS,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        with written_whole(path) as file:
            file.write(page.encode(errors="backslashreplace"))
