import re
from pathlib import Path

from mypy import api

import functional_parsers as fp

EXPECTED = {
    "fp.pipe(fp.strip_think, fp.boxed)": "Pipeline[str | None, str]",
    "fp.pipe(fp.reply_text, fp.strip_think, fp.Tag('a'), size)": "Pipeline[Any | None, int]",
    "fp.pipe(size, half)('x')": "float | None",
    "fp.pipe(size, str, size, str, size, str, size, half)": "Pipeline[str, float]",
    "fp.pipe(fp.Boxed(pick='all'), fp.each(size))('x')": "tuple[int | None, ...] | None",
    "fp.Tag('a', pick='first')('x')": "str | None",
    "fp.first_of(fp.boxed, fp.After('#'))('x')": "str | None",
    "fp.or_else(size, 'none')('x')": "int | str | None",
}
PRELUDE = """\
import functional_parsers as fp
def size(text: str) -> int: return len(text)
def half(number: int) -> float: return number / 2
fp.pipe(size, size)
"""


def test_a_type_checker_infers_pipelines_and_rejects_steps_that_do_not_fit(tmp_path, monkeypatch):
    program = PRELUDE + "\n".join(f"reveal_type({code})" for code in EXPECTED)
    monkeypatch.setenv("MYPYPATH", str(Path(fp.__file__).parent.parent))
    monkeypatch.chdir(tmp_path)
    report, _, _ = api.run(["--follow-imports=silent", "-c", program])
    revealed = re.findall(r'Revealed type is "(.*)"', report)
    assert [re.sub(r"(\w+\.)+(?=\w)", "", found) for found in revealed] == list(EXPECTED.values())
    assert set(re.findall(r"<string>:(\d+): error", report)) == {"4"}
