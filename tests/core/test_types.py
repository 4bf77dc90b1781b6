import re
from pathlib import Path

from mypy import api

import functional_parsers as fp

EXPECTED = {
    "fp.pipe(fp.strip_think, fp.boxed)": "Pipeline[str | Source | None, str]",
    "fp.pipe(fp.reply_text, fp.strip_think, fp.Tag('a'), size)": "Pipeline[Any | None, int]",
    "fp.pipe(size, half)('x')": "float | None",
    "attrs.evolve(fp.pipe(size), steps=[size])": "Pipeline[str, int]",
    "fp.pipe(size, str, size, str, size, str, size, half)": "Pipeline[str, float]",
    "fp.pipe(fp.Boxed(pick='all'), fp.each(size))('x')": "tuple[int | None, ...] | None",
    "fp.Tag('a', pick='first')('x')": "str | None",
    "fp.first_of(fp.boxed, fp.After('#'))('x')": "str | None",
    "fp.or_else(size, 'none')('x')": "int | str | None",
    "fp.Tag('a', 'all')('x')": "tuple[str, ...] | None",
    "Between('[', pick='first')('x')": "str | None",
    "fp.pipe(fp.json_value, fp.Key('a'), half)": "Pipeline[str | Source | None, float]",
    "fp.pipe(fp.boxed, fp.attempt(size))('x')": "int | None",
    "fp.pipe(fp.last_turn, fp.boxed)('x')": "str | None",
    "fp.pipe(fp.all_turns, fp.each(fp.Tag('a')))('x')": "tuple[str | None, ...] | None",
    "fp.pipe(fp.number, fp.ensure(lambda n: 0 <= n <= 999), half)('x')": "float | None",
    "fp.Choice(['a', 'b'])('x')": "str | None",
    "fp.Format('<a>{n}</a>', n=int)('x')": "dict[str, Any] | None",
    "(fp.Format.of(Between) | fp.Format('{a}'))('x')": "Between | dict[str, Any] | None",
    "fp.pipe(fp.Format('<a>{n}</a>').field('n'), size)('x')": "int | None",
    "fp.pipe(initial, fp.extract(found))('x')": "int | None",
}
PRELUDE = """\
import functional_parsers as fp
def size(text: str) -> int: return len(text)
def half(number: int) -> float: return number / 2
fp.pipe(size, size)
fp.pipe(size, fp.boxed)
import attrs; from collections.abc import Iterator
@fp.step
class Between(fp.Extractor[str]):
    opener: str
    def find(self, text: str) -> Iterator[fp.Found[str] | fp.NoAnswer]: yield fp.Found(text)
Between(7)
@fp.step
def initial(text: str) -> fp.Found[str] | fp.NoAnswer: return fp.Found(text[0])
def found(text: str) -> fp.Found[int] | fp.NoAnswer: return fp.Found(len(text))
"""


def test_a_type_checker_infers_pipelines_and_rejects_steps_that_do_not_fit(tmp_path, monkeypatch):
    program = PRELUDE + "\n".join(f"reveal_type({code})" for code in EXPECTED)
    monkeypatch.setenv("MYPYPATH", str(Path(fp.__file__).parent.parent))
    monkeypatch.chdir(tmp_path)
    report, _, _ = api.run(["--follow-imports=silent", "-c", program])
    revealed = re.findall(r'Revealed type is "(.*)"', report)
    assert [re.sub(r"(\w+\.)+(?=\w)", "", found) for found in revealed] == list(EXPECTED.values())
    assert set(re.findall(r"<string>:(\d+): error", report)) == {"4", "5", "11"}
