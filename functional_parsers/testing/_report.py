"""What a check found."""

from attrs import frozen

from ..core._rendering import printable, shortened

_WIDTH = 300


@frozen
class Failure:
    """A broken `law`: the shrunk `input`, what it `got`, what was `expected`, a `test` to paste.

    >>> print(Failure("never_raises", "", "IndexError()", "an answer or None", "last_word('')"))
    never_raises
      input:    ''
      got:      IndexError()
      expected: an answer or None
      test:     last_word('')
    """

    law: str
    input: object
    got: str
    expected: str
    test: str

    def __str__(self) -> str:
        rows = {
            "input:": shortened(repr(self.input), _WIDTH),
            "got:": shortened(self.got, _WIDTH),
            "expected:": shortened(self.expected, _WIDTH),
            "test:": self.test,
        }
        return "\n".join(
            [self.law, *(f"  {name:9} {printable(row)}" for name, row in rows.items())]
        )


@frozen(repr=False)
class Report:
    """The `failures` of a check, its `warnings`, and the names of what `passed`. It prints well.

    For a style of your own, `families` names the kinds of answer that were tried.

    >>> report = Report(failures=(), warnings=(), passed=("never_raises",))
    >>> report.ok, report
    (True, 1 passed, 0 failed)
    """

    failures: tuple[Failure, ...]
    warnings: tuple[Failure, ...]
    passed: tuple[str, ...]
    families: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether nothing failed. Warnings don't count."""
        return not self.failures

    def __bool__(self) -> bool:
        """`ok`, so that asserting a report can't pass by accident."""
        return self.ok

    def __repr__(self) -> str:
        lines = [f"{len(self.passed)} passed, {len(self.failures)} failed"]
        if self.families:
            lines.append(f"Answers tried: {', '.join(self.families)}.")
        lines += [f"FAILED {failure}" for failure in self.failures]
        return "\n\n".join(lines + [f"WARNING {warning}" for warning in self.warnings])
